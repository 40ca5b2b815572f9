title: Concatenation, which needs no alignment, retrieves cropped digits better
by: testers
statement: >-
  The five embeddings side by side, in 40 dimensions, gain more than one point of Recall@1 over the aligned
  ensemble, in 8.
check: ensemble_infonce.measure.gains:retrieval
with: {shift: crop}
arms:
  aligned: {method: aligned}
  joined: {method: concatenated}
  reduced: {method: reduced}
seeds: 6
holds_if: joined.recall_at_1 - aligned.recall_at_1 > 0.01
show:
  - joined.map_at_r - aligned.map_at_r
  - reduced.recall_at_1 - aligned.recall_at_1
rationale: >-
  The margin is that of `rotation-transfer`. The control's encoders are orthogonal copies of one, so neither way of
  combining them can gain. `reduced` is the concatenation cut to 8 dimensions, without labels.
scope: >-
  The review does not ask for this baseline, and it takes five times the storage and search time.
control:
  with: {planted: copies}
  seeds: 6
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 12
    assumptions:
      objective: [supervised, unsupervised]
