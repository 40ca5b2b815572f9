title: Under those distortions the method beats RASL and t-GRASTA
statement: Under each distortion of `perturbations`, the method has a lower true error than both baselines.
concerns: [robustness, baselines]
only: [full]
check: congealing.alignment:measure
with: {size: 200, steps: 600}
for_each: {distortion: [corners-10, corners-20, corners-30, elastic]}
arms:
  ours: {}
  rasl: {aligner: rasl}
  grasta: {aligner: t-grasta}
seeds: 4
holds_if:
  - log(ours.error) - log(rasl.error) < 0
  - log(ours.error) - log(grasta.error) < 0
show: [ours.error, rasl.error, grasta.error]
rationale: The rule and control of `baselines-error`.
scope: Our implementations, on small stacks. The error favours aligners that fit each image alone.
control:
  arms: {rasl: {aligner: none}, grasta: {aligner: none}}
  verdict: supported
requires: [fidelity]
assumptions:
  schedule: [coarse-to-fine, single-scale]
