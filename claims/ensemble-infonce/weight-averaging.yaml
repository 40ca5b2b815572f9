title: Averaging the weights of independent encoders is worse than the aligned ensemble
statement: The aligned ensemble has a higher Recall@1 and MAP@R than WSE, one network with its members' mean weights.
check: ensemble_infonce.gains:retrieval
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  wse: {method: wse}
seeds: 8
holds_if:
  - aligned.recall_at_1 - wse.recall_at_1 > 0
  - aligned.map_at_r - wse.map_at_r > 0
show: [wse.recall_at_1]
rationale: We know only the direction that the paper reports, so the margin is zero. The control swaps the arms.
scope: >-
  Independent networks order their units differently, so this baseline is expected to fail. `weight-soup` tests
  the stronger one.
control:
  arms: {aligned: {method: wse}, wse: {method: aligned}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
only: [full]
