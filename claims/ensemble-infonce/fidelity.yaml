title: Our supervised encoders retrieve well, and alignment brings them together
by: testers
statement: >-
  On clean digits the average single encoder has a Recall@1 above 0.9, and the maps at least halve the
  angle between the encoders.
check: ensemble_infonce.transfer:fidelity
seeds: 6
holds_if:
  - recall_at_1 > 0.9
  - aligned_degrees < 0.5 * unaligned_degrees
show: [map_at_r, aligned_degrees, unaligned_degrees]
rationale: Chance is 0.1, and the paper's single encoders reach 0.900. The control's encoders are untrained.
scope: This checks our implementation, not the paper.
control:
  with: {steps: 0}
  seeds: 4
  verdict: refuted
profiles:
  full: {seeds: 8}
