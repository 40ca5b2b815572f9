title: Encoders trained on digits are not orthogonal copies of each other
by: reviewer
statement: The best orthogonal map leaves more than 5° between two encoders, on average over held-out digits.
concerns: [approximate-regime]
check: ensemble_infonce.maps:quality
with: {aligner: procrustes}
seeds: 6
holds_if: error_degrees > 5
rationale: >-
  Unrelated encoders lie 90° apart. We call 5° near enough to exact, here and in `proposition-1-synthetic`. The
  control's encoders are orthogonal copies with a little noise.
scope: >-
  Small encoders. Ten clusters of digits are not the uniform latents that the recovery theorem assumes, so this
  does not contradict it.
control:
  with: {encoders: reflection, noise: 0.01}
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      objective: [supervised, unsupervised]
      steps: [250, 750]
