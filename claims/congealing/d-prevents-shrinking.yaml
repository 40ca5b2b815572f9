title: D prevents the shrinking
statement: Trained on $D + C$, the aligner shows digits at over half their size.
concerns: [collapse]
check: congealing.alignment:measure
seeds: 6
holds_if: size > 0.5
show: [size, diverged]
rationale: The bound is that of `c-alone-shrinks`. The control drops $D$.
scope: >-
  Digits on a black background, with $\lambda = 1$ and a bold, central reference. A collapse without our
  warm-up shows that the objective has that trap, not that the authors' training fell into it.
control:
  with: {loss: C}
  verdict: refuted
requires: [fidelity]
assumptions:
  warmup: [0.5, 0]
profiles:
  full: {seeds: 10}
