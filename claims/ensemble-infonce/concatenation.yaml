title: Concatenation, which needs no alignment, is no better on clean or coloured digits
by: testers
statement: >-
  The five embeddings side by side, in 40 dimensions, gain less than one point of Recall@1 and two of MAP@R over
  the aligned ensemble, in 8.
check: ensemble_infonce.gains:retrieval
for_each: {shift: [clean, colour]}
arms:
  aligned: {method: aligned}
  joined: {method: concatenated}
seeds: 6
holds_if:
  - joined.recall_at_1 - aligned.recall_at_1 < 0.01
  - joined.map_at_r - aligned.map_at_r < 0.02
show: [joined.recall_at_1, joined.map_at_r]
rationale: >-
  The margins are those of `rotation-transfer`. The control changes the sign of two maps.
scope: >-
  The review does not ask for this baseline. It takes five times the storage and search time.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 10
    assumptions:
      objective: [supervised, unsupervised]
