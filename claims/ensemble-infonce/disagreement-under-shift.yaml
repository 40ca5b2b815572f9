title: The encoders disagree much more on shifted digits
by: reviewer
statement: >-
  With the paper's maps, the geodesic term of Eq. 2 is at least a quarter higher on shifted test digits than
  on the same digits unshifted.
concerns: [shifted-loss]
check: ensemble_infonce.transfer:alignment_error
for_each: {shift: [backdrop, crop, rotation, noise]}
seeds: 6
holds_if: shifted_degrees > 1.25 * clean_degrees
show: [clean_degrees, shifted_degrees]
rationale: >-
  The review says "substantially larger" and gives no figure; we read it as a quarter. The control's shift has
  severity 0.
scope: >-
  A higher loss does not show that the maps are at fault, since the encoders may disagree under every map.
  `refit-removes-rise` asks that. Tinted ink has its own claim, `disagreement-under-tint`.
control:
  with: {severity: 0}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  quick:
    for_each: {shift: [backdrop, crop]}
  full: {seeds: 8}
