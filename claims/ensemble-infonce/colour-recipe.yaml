title: The gain holds when the background is coloured too
statement: >-
  On digits with coloured ink and a coloured background, the aligned ensemble has a higher Recall@1 and MAP@R
  than the mean of its members.
concerns: [colour-recipe]
check: ensemble_infonce.gains:retrieval
with: {shift: backdrop}
arms:
  aligned: {method: aligned}
  single: {method: single}
seeds: 6
holds_if:
  - aligned.recall_at_1 - single.recall_at_1 > 0
  - aligned.map_at_r - single.map_at_r > 0
show: [single.recall_at_1, single.map_at_r]
rationale: >-
  The rules and the control are those of `ensemble-gain`. That claim colours the ink alone.
scope: >-
  Two readings of "randomly coloured" out of many. The size of the gain may differ widely between them.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full: {seeds: 8}
