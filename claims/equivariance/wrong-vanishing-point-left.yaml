title: A vanishing point four pixels to the left spoils the scale
by: reviewer
statement: With the warp's centre 4 pixels off to the other side, the scale is over 7% off.
concerns: [known-centre]
only: [full]
check: equivariance.tracking:poses
with: {motion: scale, count: 1, restarts: 1}
sweep: {pivot_error: [-4, -2, 0]}
seeds: 6
over: median
holds_if: at(scale_error, -4) > 0.07
show: ["at(scale_error, -2)"]
rationale: >-
  The rule and control of `wrong-vanishing-point`. It was added after that claim's first run, so that the
  concern does not rest on the kinder side alone.
scope: >-
  One object, with one start. The offset lies at 123 degrees to the object's path; straight along the path it
  would do more harm.
control:
  with: {centred: true}
  verdict: refuted
requires: [fidelity-scale]
