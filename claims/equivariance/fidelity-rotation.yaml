title: Through the polar warp, our model finds the angles of two objects
by: testers
statement: >-
  Two objects circle one pivot at radii of 12 and 24 pixels. Each one's angle is found to within 5 degrees, up
  to a constant.
check: equivariance.tracking:poses
with: {motion: rotation}
seeds: 9
over: median
holds_if: angle_error < 5
show: [error]
rationale: >-
  Five degrees is half a cell of the warp, and a guess is 90 degrees off. The control is the background alone,
  whose keypoints never move.
scope: This checks our implementation. The pivot is known exactly.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
