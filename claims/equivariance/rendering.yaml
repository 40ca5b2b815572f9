title: Another peak can replace the Gaussian
by: reviewer
statement: With a peak with exponential tails in its place, the position error less than doubles.
concerns: [ablations]
only: [full]
check: equivariance.tracking:positions
arms:
  method: {shape: gaussian}
  ablated: {shape: laplace}
seeds: 6
over: median
holds_if: log(ablated.linear_error) - log(method.linear_error) < log(2)
show: [method.linear_error, ablated.linear_error, ablated.single_start, method.residual, ablated.residual]
rationale: >-
  A part that is needed should at least halve the error. In the control the background stands in for the
  ablated model, and the true answer for the method.
scope: One alternative, of a similar width.
control:
  arms: {method: {model: oracle}, ablated: {model: background}}
  verdict: refuted
requires: [fidelity]
