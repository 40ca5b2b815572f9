title: The result is insensitive to γ
statement: >-
  With $\gamma$ at 0.1 or 10 in place of 1,
  the true error stays within a factor of 1.5, and APSNR within 1.5 dB.
concerns: [sensitivity]
only: [full]
check: congealing.alignment:measure
for_each: {gamma: [0.1, 10]}
arms:
  usual: {gamma: 1}
  varied: {}
seeds: 4
holds_if:
  - -0.4 < log(varied.error) - log(usual.error) < 0.4
  - -1.5 < varied.apsnr - usual.apsnr < 1.5
show: [varied.error, varied.size]
rationale: >-
  The margins and control of `sensitivity-lambda`.
scope: >-
  The penalty is small beside the summed reconstruction error; `code-survives` has a $\gamma$ that kills the code.
control:
  arms: {varied: {aligner: none}}
  verdict: refuted
requires: [fidelity]
