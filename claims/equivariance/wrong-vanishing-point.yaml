title: A vanishing point four pixels to the right spoils the scale
by: reviewer
statement: With the warp's centre 4 pixels off, in a frame of 64, the scale is over 7% off.
concerns: [known-centre]
only: [full]
check: equivariance.tracking:poses
with: {motion: scale, count: 1, restarts: 1}
sweep: {pivot_error: [0, 1, 2, 4]}
seeds: 6
over: median
holds_if: at(scale_error, 4) > 0.07
show: ["at(scale_error, 0)", "at(scale_error, 2)"]
rationale: >-
  The bar of `fidelity-scale`, and the offset of `wrong-pivot`. The control's warp is always centred.
scope: >-
  One object, with one start. The offset lies at 57 degrees to the object's path, where its parts along and
  across the path partly cancel. `wrong-vanishing-point-left` takes the other side.
control:
  with: {centred: true}
  verdict: refuted
requires: [fidelity-scale]
