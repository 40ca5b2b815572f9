title: The result is insensitive to whether the reference enters C
statement: >-
  With the reference left out of $C$, or in every batch, in place of counting once,
  the true error stays within a factor of 1.5, and APSNR within 1.5 dB.
concerns: [indices]
only: [full]
check: congealing.alignment:measure
for_each: {reference_in_c: [never, every-batch]}
arms:
  usual: {reference_in_c: once}
  varied: {}
seeds: 4
holds_if:
  - -0.4 < log(varied.error) - log(usual.error) < 0.4
  - -1.5 < varied.apsnr - usual.apsnr < 1.5
show: [varied.error, varied.size]
rationale: >-
  The margins and control of `sensitivity-lambda`.
scope: >-
  The reference is never warped in any of these readings.
control:
  arms: {varied: {aligner: none}}
  verdict: refuted
requires: [fidelity]
