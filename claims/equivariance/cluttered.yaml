title: Our model finds objects before a cluttered background
by: testers
statement: >-
  Before a photograph of a coffee cup, with sharp edges and highlights, two objects are each found to within a
  pixel.
only: [full]
check: equivariance.tracking:positions
with: {photo: coffee}
seeds: 9
over: median
holds_if: error < 1
show: [single_start, residual]
rationale: >-
  One pixel is the bar of `fidelity`. The control is the background alone, whose keypoints never move.
scope: >-
  This marks the limit of our small model, and is no verdict on the paper, whose videos are real. Our encoder
  sees five pixels, and its random maps tend to start on the clutter.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
requires: [fidelity]
