title: Maps fitted on five digit classes still serve on the other five
statement: >-
  Refitting the maps on held-out digits of the unseen classes gains the ensemble less than one point of Recall@1
  and less than two of MAP@R.
concerns: [unseen-classes]
check: ensemble_infonce.transfer:retrieval
with: {shift: clean, unseen: true}
arms:
  transferred: {fit_on: clean}
  refitted: {fit_on: shifted}
seeds: 12
holds_if:
  - refitted.recall_at_1 - transferred.recall_at_1 < 0.01
  - refitted.map_at_r - transferred.map_at_r < 0.02
show:
  - transferred.recall_at_1
  - transferred.error_degrees
  - refitted.error_degrees
  - refitted.moved_degrees
rationale: >-
  The margins are those of `rotation-transfer`. The images are unchanged; the shift is in the classes. The control
  changes the sign of two of the refitted maps.
scope: That of `unseen-classes`. The paper's own shifts keep the training classes.
control:
  arms: {refitted: {negated: 2}}
  seeds: 8
  verdict: supported
requires: [fidelity]
assumptions:
  aligner: [learned, procrustes]
only: [full]
