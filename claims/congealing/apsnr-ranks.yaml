title: APSNR ranks alignments as the true error does
statement: Over the checkpoints of training on $D$, $C$ and $D + C$, APSNR orders alignments as the true error does.
concerns: [appearance]
check: congealing.appearance:apsnr_ranking
with: {paths: [D, D+C, C]}
seeds: 6
holds_if: agreement > 0.7
rationale: >-
  A rank correlation of 0.7 gets about three pairs in four right, the least to ask of a score that picks between
  methods. The control jitters the true warps more and more, without changing any image's size.
scope: The correlation depends on how many collapsed stacks are in the pool; `apsnr-ranks-intact` has none.
control:
  with: {paths: [jitter]}
  verdict: supported
requires: [fidelity]
profiles:
  full: {seeds: 10}
