title: The aligned ensemble beats its best member
statement: >-
  With supervised encoders, the aligned ensemble has a higher Recall@1 and MAP@R than the member that leads
  in that metric on validation digits.
concerns: [best-single]
check: ensemble_infonce.gains:retrieval
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  best: {method: best}
seeds: 6
holds_if:
  - aligned.recall_at_1 - best.recall_at_1 > 0
  - aligned.map_at_r - best.map_at_r > 0
show: [best.recall_at_1, best.map_at_r]
rationale: >-
  The rules and the control are those of `ensemble-gain`. Picking the member on the test digits would credit it
  with their noise. It is picked on clean digits, as the shift is unknown in advance; `full` also lets it be
  picked under the shift.
scope: >-
  Small, briefly trained encoders of like quality. We know the statement from the review.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      tune_on: [clean, shifted]
      steps: [250, 750]
