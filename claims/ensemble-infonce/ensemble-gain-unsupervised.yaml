title: The aligned ensemble of unsupervised encoders beats its average member
statement: >-
  With encoders trained without labels, the aligned ensemble has a higher Recall@1 and MAP@R than the mean of
  its five members.
concerns: [variance]
check: ensemble_infonce.gains:retrieval
with: {objective: unsupervised}
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  single: {method: single}
seeds: 12
holds_if:
  - aligned.recall_at_1 - single.recall_at_1 > 0
  - aligned.map_at_r - single.map_at_r > 0
show: [single.recall_at_1, single.map_at_r]
rationale: >-
  The rules and the control are those of `ensemble-gain`. Descent can stall, more often at the larger $\lambda$,
  so Procrustes is tried as well.
scope: >-
  Small, briefly trained encoders, whose only augmentation is a rotation.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: refuted
requires: [fidelity-unsupervised]
assumptions:
  penalty: [0.1, 0.5]
  aligner: [learned, procrustes]
only: [full]
