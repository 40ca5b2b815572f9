title: The method loses the objects when the background moves
by: testers
counts_for: reviewer
statement: >-
  Trained and tested on a video whose cluttered background jumps by up to a quarter of the frame from one frame to the next, the
  method's positions are over a pixel off.
concerns: [static-background]
only: [full]
check: equivariance.measure.tracking:positions
arms:
  static: {pan: 0}
  moving: {pan: 6}
seeds: 24
over: median
holds_if: moving.error > 1
valid_if:
  - moving.unrest > 0.005
  - static.error < 1
show: [static.error, static.residual, moving.residual]
rationale: >-
  This breaks Theorem 1's assumption outright, where `robustness-training` bends it. One pixel is the bar of `fidelity`. The
  background must really move, and the method must work while the same one is still. Twelve seeds left that open, so there
  are 24. The control is the true answer.
scope: >-
  The test counts only if the method works before the same background held still (`static`). The main photograph, of a coffee cup, has sharp edges and highlights. The fundus is smooth, so its motion changes little. Our encoder
  sees only five pixels, and a larger one may cope better.
control:
  with: {model: oracle}
  seeds: 6
  verdict: refuted
requires: [fidelity]
assumptions:
  photo: [coffee, fundus]
