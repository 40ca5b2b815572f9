title: The method locates objects better than a keypoint CNN
statement: Its position error is at least a fifth below that of a strided keypoint CNN after Jakab et al.
concerns: [keypoint-cnn, error-bars]
check: equivariance.tracking:positions
arms:
  method: {model: method}
  baseline: {model: keypoint}
seeds: 6
over: median
holds_if: log(method.linear_error) - log(baseline.linear_error) < log(0.8)
show: [method.linear_error, baseline.linear_error, baseline.error, baseline.single_start, method.mse, baseline.mse]
rationale: >-
  We have not seen Table 3, so the margin is a fifth, a gain that would matter in use. Both get the same
  linear readout, which favours the baseline, and the best of three starts. The control sets the background
  against the true answer.
scope: >-
  A small keypoint CNN with one stride of two, and our aids to training. Both may err by far less than a
  pixel.
control:
  arms: {method: {model: background}, baseline: {model: oracle}}
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    assumptions:
      sigma: [1.5, 1.0]
      spare: [10, 0]
