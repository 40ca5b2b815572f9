title: The aligned ensemble beats its best member on turned and noisy digits
statement: >-
  The advantage over the best member, which the paper claims for shifted data at large, holds under two shifts
  that it does not try.
concerns: [best-single]
check: ensemble_infonce.gains:retrieval
for_each: {shift: [rotation, noise]}
arms:
  aligned: {method: aligned}
  best: {method: best}
seeds: 10
holds_if:
  - aligned.recall_at_1 - best.recall_at_1 > 0
  - aligned.map_at_r - best.map_at_r > 0
show: [best.recall_at_1, best.map_at_r]
rationale: >-
  The rules and the control are those of `beats-best`.
scope: >-
  Supervised encoders, and synthetic shifts of the same digits, not digits from another source.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
assumptions:
  tune_on: [clean, shifted]
only: [full]
