title: The higher loss on coloured backgrounds is mostly the maps' fault
by: reviewer
statement: >-
  Refitting the maps on held-out digits with coloured backgrounds removes more than half of the rise in the
  alignment loss.
concerns: [loss-as-test]
check: ensemble_infonce.transfer:alignment_error
with: {shift: backdrop}
arms:
  transferred: {fit_on: clean}
  refitted: {fit_on: shifted}
seeds: 6
holds_if: >-
  transferred.shifted_degrees - refitted.shifted_degrees
  > 0.5 * (transferred.shifted_degrees - transferred.clean_degrees)
show:
  - transferred.shifted_degrees - transferred.clean_degrees
  - transferred.shifted_degrees - refitted.shifted_degrees
rationale: The rule is that of `refit-removes-rise`. The control's refit sees only clean images, so it removes nothing.
scope: >-
  This is about the loss. `transfer-other-shifts` asks whether the refit also retrieves better.
control:
  arms: {refitted: {fit_on: clean}}
  verdict: refuted
requires: [fidelity]
assumptions:
  aligner: [learned, procrustes]
profiles:
  full: {seeds: 10}
