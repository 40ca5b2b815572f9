title: The aligned ensemble of unsupervised encoders beats its best member
statement: >-
  With encoders trained without labels, the aligned ensemble has a higher Recall@1 and MAP@R than the member
  that leads in that metric on validation digits.
concerns: [best-single]
check: ensemble_infonce.gains:retrieval
with: {objective: unsupervised}
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  best: {method: best}
seeds: 12
holds_if:
  - aligned.recall_at_1 - best.recall_at_1 > 0
  - aligned.map_at_r - best.map_at_r > 0
show: [best.recall_at_1, best.map_at_r]
rationale: >-
  The rules and the control are those of `beats-best`.
scope: >-
  Picking the member takes labels, which the ensemble does without. We know the statement from the review.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity-unsupervised]
assumptions:
  tune_on: [clean, shifted]
  aligner: [learned, procrustes]
only: [full]
