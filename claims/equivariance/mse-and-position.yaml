title: Against the keypoint CNN, a lower MSE goes with a lower position error
statement: >-
  On the same videos the method has both at least a fifth less squared error and less position error than the
  keypoint CNN.
concerns: [keypoint-cnn]
check: equivariance.tracking:positions
arms:
  method: {model: method}
  baseline: {model: keypoint}
seeds: 6
over: median
holds_if:
  - log(method.mse) - log(baseline.mse) < log(0.8)
  - log(method.linear_error) - log(baseline.linear_error) < 0
rationale: The margin of `beats-keypoint-cnn`. The control sets the background against the true answer.
scope: One pair of models. It does not show that MSE ranks models in general.
control:
  arms: {method: {model: background}, baseline: {model: oracle}}
  seeds: 8
  verdict: refuted
requires: [fidelity]
