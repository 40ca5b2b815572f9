title: Maps fitted on clean digits still serve on coloured digits
statement: >-
  Refitting the maps $R$ on held-out coloured digits gains the ensemble less than one point of Recall@1
  and less than two of MAP@R. This is the premise on which the paper reuses them, as the review reads it.
concerns: [transfer]
check: ensemble_infonce.transfer:retrieval
with: {shift: colour}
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
  - transferred.error_degrees - refitted.error_degrees
  - refitted.moved_degrees
rationale: >-
  One point of Recall@1 is about the gain that the paper reports on clean digits. Two points of MAP@R is the
  strictest reading of the review's "a few points". Both fits see 2,000 images, none of them a test image.
  Descent can stall, and a poor refit would flatter the claim, so Procrustes is tried as well.
  The control changes the sign of two of the transferred maps.
scope: >-
  Small encoders on 10,000 digits, under our own colour recipes. The rules are one-sided: a refit that
  retrieves worse is no evidence against transfer. The refit minimises the paper's loss, so this does not
  show that no other map could retrieve better.
control:
  arms: {transferred: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
assumptions:
  shift: [colour, backdrop]
  aligner: [learned, procrustes]
profiles:
  full:
    seeds: 8
    assumptions:
      shift: [colour, backdrop]
      objective: [supervised, unsupervised]
      dimension: [8, 32]
      steps: [250, 750]
      penalty: [0.1, 0.5]
      aligner: [learned, procrustes]
