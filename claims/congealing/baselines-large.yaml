title: On 2,000 images the method has a lower true error than each baseline
statement: On the same 2,000 affNIST-style threes, the method recovers the warps better than the baseline.
concerns: [baselines]
only: [full]
check: congealing.alignment:measure
with: {size: 2000, digit: 3, steps: 900}
for_each: {aligner: [rasl, t-grasta, least-squares]}
arms:
  ours: {aligner: method}
  baseline: {}
seeds: 3
holds_if: log(ours.error) - log(baseline.error) < 0
show: [ours.error, baseline.error, ours.apsnr_at_size - baseline.apsnr_at_size]
rationale: The rule and control of `baselines-error`, at the largest size that the profile's time allows RASL.
scope: >-
  Time, not memory, sets this size. The baselines run coarse to fine only, and `baselines-error` shows how much
  that matters. The error favours aligners that fit each image alone.
control:
  arms: {baseline: {aligner: none}}
  verdict: supported
requires: [fidelity]
timeout: 1800
