title: The method locates objects better than an auto-encoder with a plain latent
statement: >-
  Its position error is at least a fifth below that of an ordinary auto-encoder with 16 latents, read out
  linearly.
concerns: [plain-latent]
only: [full]
check: equivariance.tracking:positions
arms:
  method: {model: method}
  baseline: {model: vector, steps: 450}
seeds: 6
over: median
holds_if: log(method.linear_error) - log(baseline.linear_error) < log(0.8)
show: [method.linear_error, baseline.linear_error, baseline.error, baseline.single_start, method.mse, baseline.mse]
rationale: >-
  We have not seen Table 3, so the margin is a fifth, a gain that would matter in use. Both get the same
  linear readout, which favours the baseline, and the best of three starts. The control sets the background
  against the true answer.
scope: >-
  The baseline's steps are cheaper, so it gets three times as many, but it reconstructs only about half of
  what moves, and far more frames and steps might mend that. Its latents may hold positions in a form that no
  linear readout finds.
control:
  arms: {method: {model: background}, baseline: {model: oracle}}
  verdict: refuted
requires: [fidelity]
