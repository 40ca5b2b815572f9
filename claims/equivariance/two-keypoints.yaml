title: Two keypoints on one object hold both translation and rotation
statement: >-
  For a bar that slides and spins, two keypoints give its heading to within 30 degrees, by a linear readout.
concerns: [combined]
only: [full]
check: equivariance.tracking:spin
with: {keypoints: 2}
seeds: 6
over: median
holds_if: angle_error < 30
show: [linear_error]
rationale: >-
  The bar of `translation-with-rotation`. The control is the background alone, whose keypoints never move.
scope: >-
  This is our use of the method, and not the paper's. The bar's halves differ in colour, so it is in effect
  two objects.
control:
  with: {model: background}
  seeds: 6
  verdict: refuted
requires: [fidelity]
