title: The aligned ensemble beats its average member
statement: >-
  With supervised encoders, the aligned ensemble has a higher Recall@1 and MAP@R than the mean of its five
  members.
concerns: [variance]
check: ensemble_infonce.gains:retrieval
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  single: {method: single}
seeds: 6
holds_if:
  - aligned.recall_at_1 - single.recall_at_1 > 0
  - aligned.map_at_r - single.map_at_r > 0
show: [single.recall_at_1, single.map_at_r]
rationale: >-
  The review asks whether the gain is reliable, so the margin is zero and the interval gives its size. Each seed
  trains five new encoders on a new split and counts as one sample. The control changes the sign of two maps.
scope: >-
  Small, briefly trained encoders. This neither confirms nor refutes the sizes in the paper's Table 1.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      dimension: [8, 32]
      steps: [250, 750]
      penalty: [0.1, 0.5]
