title: Averaging the weights of runs with a common start is worse than the aligned ensemble
statement: The aligned ensemble has a higher Recall@1 and MAP@R than WSE\*, a soup of five runs from one checkpoint.
check: ensemble_infonce.gains:retrieval
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  soup: {method: wse_star}
seeds: 8
holds_if:
  - aligned.recall_at_1 - soup.recall_at_1 > 0
  - aligned.map_at_r - soup.map_at_r > 0
show: [soup.recall_at_1, soup.map_at_r]
rationale: >-
  We know only the direction that the paper reports, so the margin is zero. Each run is as long as a member's,
  and the soup is chosen on validation digits. The control changes the sign of two maps.
scope: >-
  The recipe for WSE\* is our guess. A soup is one network, and so five times cheaper to run than the ensemble.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
assumptions:
  shared: [0.5, 0.1]
only: [full]
