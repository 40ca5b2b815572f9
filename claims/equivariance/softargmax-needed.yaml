title: Softargmax is needed
statement: >-
  With a dense layer from the maps to the coordinates in its place, the position error at least doubles.
concerns: [ablations, plain-latent]
only: [full]
check: equivariance.tracking:positions
arms:
  method: {bottleneck: softargmax}
  ablated: {bottleneck: vector}
seeds: 6
over: median
holds_if: log(ablated.linear_error) - log(method.linear_error) > log(2)
show: [method.linear_error, ablated.linear_error, ablated.single_start, method.residual, ablated.residual]
rationale: >-
  A part that is needed should at least halve the error. In the control the true answer stands in for the
  ablated model, and the background for the method.
scope: >-
  A short training on 79 frames, without spare keypoints for the dense layer. It might catch up with far more
  of both.
control:
  arms: {method: {model: background}, ablated: {model: oracle}}
  verdict: refuted
requires: [fidelity]
