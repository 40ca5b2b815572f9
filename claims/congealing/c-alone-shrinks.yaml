title: C alone shrinks the images
statement: Trained on $C$ alone, the aligner shows digits at under half their size, as the paper's footnote warns.
concerns: [collapse]
check: congealing.alignment:measure
with: {loss: C}
seeds: 6
holds_if: size < 0.5
show: [size, apsnr]
rationale: "`size` is the median ratio of lengths; half the length is a quarter of the ink. The control trains on $D$ alone."
scope: Digits on a black background, where a blank image is the easiest to rebuild.
control:
  with: {loss: D}
  verdict: refuted
requires: [fidelity]
profiles:
  full: {seeds: 10}
