title: The method generalises to unseen positions
statement: >-
  Trained with no object ever in one quadrant, it finds the objects to within a pixel when one of them is
  there.
concerns: [generalisation]
only: [full]
check: equivariance.tracking:positions
with: {region: three-quadrants, tested: {region: quadrant}}
seeds: 6
over: median
holds_if: error < 1
show: [residual]
rationale: >-
  One pixel is the bar of `fidelity`. The control is the background alone, whose keypoints never move.
scope: The same objects and background.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
requires: [fidelity]
assumptions:
  positional: [learned, fourier]
