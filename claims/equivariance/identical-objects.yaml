title: The method cannot locate two identical objects
by: reviewer
statement: >-
  With two identical objects, the latents are over two pixels from the true positions, even if each frame may
  pair keypoints and objects anew.
concerns: [several-objects]
only: [full]
check: equivariance.tracking:positions
with: {objects: twins}
seeds: 6
over: median
holds_if: unordered_error > 2
show: [error, residual]
rationale: Twice the bar of `fidelity`. The control's objects differ.
scope: >-
  Equal objects give equal peaks, whose midpoint softargmax returns, but an encoder can favour one by the
  background behind it. It cannot know which is which; see `error`. Theorem 1 may exclude this case.
control:
  with: {objects: sprites}
  seeds: 9
  verdict: refuted
requires: [fidelity]
