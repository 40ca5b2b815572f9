title: Among stacks that have not collapsed, APSNR follows the true error
statement: Over the checkpoints of training on $D$ and on $D + C$, APSNR orders alignments as the true error does.
concerns: [appearance]
check: congealing.appearance:apsnr_ranking
with: {paths: [D, D+C]}
seeds: 6
holds_if: agreement > 0.7
rationale: The bound is that of `apsnr-ranks`. The control adds $C$ alone, where the score rises as the stack collapses.
scope: These alignments range from 11 pixels of error to under one. Close ones may still be ranked wrongly.
control:
  with: {paths: [D, D+C, C]}
  verdict: refuted
requires: [fidelity]
profiles:
  full: {seeds: 10}
