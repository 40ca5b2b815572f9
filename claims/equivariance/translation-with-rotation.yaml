title: One keypoint cannot hold both translation and rotation
by: reviewer
statement: For a bar that slides and spins, the heading read from the latents is over 30 degrees off.
concerns: [combined]
only: [full]
check: equivariance.tracking:spin
with: {keypoints: 1}
seeds: 6
over: median
holds_if: angle_error > 30
show: [linear_error]
rationale: Thirty degrees is a third of a guess's error. The control is given two true points on the bar.
scope: >-
  Two numbers cannot hold three, and no warp turns this group into shifts. `two-keypoints` tries a way round.
control:
  with: {model: oracle, keypoints: 2}
  verdict: refuted
requires: [fidelity]
