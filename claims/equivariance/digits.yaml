title: The method finds real digits
statement: Two coloured MNIST digits moving over a photograph are each found to within a pixel.
concerns: [toy-data]
only: [full]
check: equivariance.tracking:positions
with: {objects: digits}
seeds: 9
over: median
holds_if: error < 1
show: [single_start, residual]
rationale: >-
  One pixel is the bar of `fidelity`. The control is the background alone, whose keypoints never move.
scope: The digits are shrunk to seven pixels, and do not deform.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
requires: [fidelity]
