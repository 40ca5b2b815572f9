title: The result is insensitive to the code's size
statement: >-
  With a code of 4 or 64 numbers in place of 16,
  the true error stays within a factor of 1.5, and APSNR within 1.5 dB.
concerns: [sensitivity, code-size]
only: [full]
check: congealing.alignment:measure
for_each: {code_size: [4, 64]}
arms:
  usual: {code_size: 16}
  varied: {}
seeds: 4
holds_if:
  - -0.4 < log(varied.error) - log(usual.error) < 0.4
  - -1.5 < varied.apsnr - usual.apsnr < 1.5
show: [varied.error, varied.size]
rationale: >-
  The margins and control of `sensitivity-lambda`.
scope: >-
  The layers beside the code have 64 units, which also limits capacity.
control:
  arms: {varied: {aligner: none}}
  verdict: refuted
requires: [fidelity]
