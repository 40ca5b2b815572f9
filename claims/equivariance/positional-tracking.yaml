title: Positional encodings are needed to find the objects
by: testers
statement: Without them, the position error at least doubles.
only: [full]
check: equivariance.tracking:positions
arms:
  method: {positional: learned}
  ablated: {positional: none}
seeds: 6
over: median
holds_if: log(ablated.linear_error) - log(method.linear_error) > log(2)
show: [method.linear_error, ablated.linear_error, ablated.single_start, method.residual, ablated.residual]
rationale: >-
  A part that is needed should at least halve the error. In the control the true answer stands in for the
  ablated model, and the background for the method.
scope: A reviewer asks this, and neither side asserts it. A smooth background.
control:
  arms: {method: {model: background}, ablated: {model: oracle}}
  verdict: refuted
requires: [fidelity]
