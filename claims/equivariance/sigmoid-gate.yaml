title: A sigmoid gate does better than softargmax on several objects
by: reviewer
statement: >-
  With two objects, the centroid of sigmoid gates has at least a fifth less position error than softargmax.
concerns: [sigmoid]
only: [full]
check: equivariance.tracking:positions
arms:
  method: {bottleneck: softargmax}
  ablated: {bottleneck: sigmoid}
seeds: 6
over: median
holds_if: log(ablated.linear_error) - log(method.linear_error) < log(0.8)
show: [method.linear_error, ablated.linear_error, ablated.single_start, method.residual, ablated.residual]
rationale: >-
  The margin of the baselines. In the control the true answer stands in for the ablated model, and the
  background for the method.
scope: >-
  The latent is still one coordinate a map. Passing the gated map itself to the decoder would give no
  coordinate to score.
control:
  arms: {method: {model: background}, ablated: {model: oracle}}
  verdict: supported
requires: [fidelity]
