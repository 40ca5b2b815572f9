title: The result is insensitive to the exponent k
statement: >-
  With $k$ at 0 or 4 in place of 1,
  the true error stays within a factor of 1.5, and APSNR within 1.5 dB.
concerns: [sensitivity]
only: [full]
check: congealing.alignment:measure
for_each: {exponent: [0, 4]}
arms:
  usual: {exponent: 1}
  varied: {}
seeds: 4
holds_if:
  - -0.4 < log(varied.error) - log(usual.error) < 0.4
  - -1.5 < varied.apsnr - usual.apsnr < 1.5
show: [varied.error, varied.size]
rationale: >-
  The margins and control of `sensitivity-lambda`.
scope: >-
  At $\gamma = 1$, where the whole penalty is small.
control:
  arms: {varied: {aligner: none}}
  verdict: refuted
requires: [fidelity]
