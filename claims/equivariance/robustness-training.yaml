title: The method learns from a video whose background is not quite static
by: testers
counts_for: authors
statement: >-
  Trained and tested with mild changes of lighting, noise and camera position all at once, it finds the objects to within a pixel.
concerns: [static-background, robustness]
only: [full]
check: equivariance.measure.tracking:positions
with: {severity: 2}
seeds: 9
over: median
holds_if: error < 1
valid_if: unrest > 0.01
show: [residual]
rationale: >-
  The changes are level 2 of `robustness`. One pixel is the bar of `fidelity`. The control is the background alone, whose keypoints never move.
scope: One level, on a smooth background. Positions are those within the frame.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
requires: [fidelity]
