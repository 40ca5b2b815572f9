title: Concatenation cut to the same dimension is no better than the aligned ensemble
by: testers
statement: >-
  The concatenation, projected on its 8 leading singular directions, gains less than one point of Recall@1 and two
  of MAP@R over the aligned ensemble.
check: ensemble_infonce.gains:retrieval
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  joined: {method: reduced}
seeds: 10
holds_if:
  - joined.recall_at_1 - aligned.recall_at_1 < 0.01
  - joined.map_at_r - aligned.map_at_r < 0.02
show: [joined.recall_at_1, joined.map_at_r]
rationale: >-
  The margins are those of `rotation-transfer`. The projection is fitted without labels, on the images that the
  maps are fitted on. The control changes the sign of two maps.
scope: >-
  The review does not ask for this baseline. The projection is itself a kind of linear alignment, in closed form.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
assumptions:
  objective: [supervised, unsupervised]
only: [full]
