title: t-GRASTA's memory is as flat as the method's
by: testers
statement: From 250 to 4,000 images, the exponent of t-GRASTA's peak working memory is within 0.2 of the method's.
only: [full]
check: congealing.scaling:growth
with: {cost: memory, sizes: [250, 1000, 4000]}
seeds: 2
over: every
holds_if: -0.2 < grasta_exponent - ours_exponent < 0.2
show: [grasta_exponent, ours_largest, grasta_largest]
rationale: The margin and control of `scaling-memory`. t-GRASTA too sees only a few images at a time.
scope: Memory in tensors, beyond the stack itself.
control:
  with: {ours: all-pairs, sizes: [60, 480]}
  verdict: refuted
requires: [fidelity]
