title: The encoders disagree much more on digits with tinted ink
by: reviewer
statement: >-
  With the paper's maps, the geodesic term of Eq. 2 is at least a quarter higher on digits with coloured
  ink than on the same digits in white.
concerns: [shifted-loss]
check: ensemble_infonce.transfer:alignment_error
with: {shift: colour}
seeds: 6
holds_if: shifted_degrees > 1.25 * clean_degrees
show: [clean_degrees, shifted_degrees]
rationale: The margin is that of `disagreement-under-shift`. The control changes the sign of two maps.
scope: Only the ink is coloured, which is the mildest of our shifts.
control:
  with: {negated: 2}
  seeds: 4
  verdict: supported
requires: [fidelity]
profiles:
  full: {seeds: 8}
