title: The result is insensitive to λ
statement: >-
  With $\lambda$ at 0.3 or 3 in place of 1,
  the true error stays within a factor of 1.5, and APSNR within 1.5 dB.
concerns: [sensitivity]
only: [full]
check: congealing.alignment:measure
for_each: {weight: [0.3, 3]}
arms:
  usual: {weight: 1}
  varied: {}
seeds: 4
holds_if:
  - -0.4 < log(varied.error) - log(usual.error) < 0.4
  - -1.5 < varied.apsnr - usual.apsnr < 1.5
show: [varied.error, varied.size]
rationale: >-
  A factor of 1.5 is about a quarter of a pixel here, a fortieth of the error before alignment. 1.5 dB is the
  paper's lead over RASL. In the control the varied stack is left unaligned.
scope: >-
  A threefold change each way, on digits.
control:
  arms: {varied: {aligner: none}}
  verdict: refuted
requires: [fidelity]
