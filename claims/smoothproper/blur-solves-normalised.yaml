title: A Gaussian blur solves the v subproblem if q sums to one
statement: >-
  With $\sum_i q_i$ set to one, the best Gaussian blur of $qb$ is within 10% of the minimiser of the v subproblem,
  for each $\beta$.
concerns: [blur-fidelity]
check: smoothproper.measure.v_step:blur_gap
with: {total: one}
sweep: {beta: [0.25, 1, 4, 16]}
seeds: 6
holds_if: gap < 0.1
rationale: >-
  This is the case that suits a blur best. The margin is that of `blur-solves`. With $\alpha = 1/2$, the sweep
  spans widths of about 0.5 to 4 cells; our layer's is 0.93. The control halves the blur's output.
scope: The inputs $qb$ come from a network that did not normalise $q$.
control:
  with: {smoother: halved}
  seeds: 3
  verdict: refuted
requires: [fidelity]
only: [full]
