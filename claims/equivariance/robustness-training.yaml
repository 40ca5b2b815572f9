title: The method learns from a video whose background is not quite static
statement: >-
  Trained and tested at level 2 of each disturbance in `robustness`, it finds the objects to within a pixel.
concerns: [static-background, robustness]
only: [full]
check: equivariance.tracking:positions
with: {severity: 2}
for_each: {disturbance: [lighting, colour, noise, camera]}
seeds: 6
over: median
holds_if: error < 1
show: [single_start, residual]
rationale: >-
  One pixel is the bar of `fidelity`. The control is the background alone, whose keypoints never move.
scope: One level, on a smooth background. Positions are those within the frame.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
requires: [fidelity]
