title: Where the recovery theorem applies, trained encoders approach orthogonal copies
by: testers
statement: >-
  With uniform latents on a sphere and von Mises–Fisher positives, the angle that the best orthogonal map
  leaves between two encoders falls with training. It ends below 5°, as does their angle to the true latents.
check: ensemble_infonce.recovery:residual
sweep: {steps: [30, 100, 300, 1000]}
seeds: 5
holds_if:
  - slope(log(between_degrees), log(steps)) < 0
  - at(between_degrees, 1000) < 5
  - at(latent_degrees, 1000) < 5
rationale: >-
  The 5° is that of `proposition-1-trained`. The last rule excludes encoders that agree by collapsing. The
  control's positives are all but unrelated to their anchors.
scope: >-
  Latents in 4 dimensions, concentration 10, a three-layer mixer with orthogonal weights and 254 negatives. The
  theorem is about the limit of unlimited negatives and a global optimum.
control:
  with: {concentration: 0.01}
  seeds: 3
  verdict: refuted
only: [full]
