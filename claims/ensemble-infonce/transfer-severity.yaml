title: The maps serve at every severity of a shift
statement: From a quarter of a shift's strength to all of it, refitting the maps gains less than two points of MAP@R.
concerns: [transfer]
check: ensemble_infonce.transfer:retrieval
for_each: {shift: [colour, backdrop, crop, rotation, noise]}
sweep: {severity: [0.25, 0.5, 0.75, 1.0]}
arms:
  transferred: {fit_on: clean}
  refitted: {fit_on: shifted}
seeds: 6
holds_if: refitted.map_at_r - transferred.map_at_r < 0.02
show:
  - refitted.recall_at_1 - transferred.recall_at_1
  - transferred.error_degrees - refitted.error_degrees
rationale: >-
  The margin and the control are those of `rotation-transfer`. MAP@R decides because it is the steadier
  metric, and four severities already make four rules.
scope: Supervised encoders. The curves of the angle show their disagreement, which is a separate question.
control:
  arms: {transferred: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
only: [full]
