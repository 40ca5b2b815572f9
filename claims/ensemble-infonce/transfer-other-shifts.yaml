title: Maps fitted on clean digits still serve under other shifts
statement: >-
  Refitting the maps on held-out shifted digits gains the ensemble less than one point of Recall@1 and less
  than two of MAP@R.
concerns: [transfer]
check: ensemble_infonce.transfer:retrieval
for_each: {shift: [backdrop, crop, rotation, noise]}
arms:
  transferred: {fit_on: clean}
  refitted: {fit_on: shifted}
seeds: 6
holds_if:
  - refitted.recall_at_1 - transferred.recall_at_1 < 0.01
  - refitted.map_at_r - transferred.map_at_r < 0.02
show:
  - transferred.recall_at_1
  - transferred.map_at_r
  - transferred.error_degrees
  - refitted.error_degrees
  - refitted.moved_degrees
rationale: The margins and the control are those of `rotation-transfer`.
scope: >-
  Small encoders on 10,000 digits. The paper tests the crop, and its coloured digits may have a coloured
  `backdrop`. The rules are one-sided: a refit that retrieves worse is no evidence against transfer.
control:
  arms: {transferred: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  quick:
    for_each: {shift: [crop]}
  full:
    seeds: 10
    assumptions:
      objective: [supervised, unsupervised]
      aligner: [learned, procrustes]
