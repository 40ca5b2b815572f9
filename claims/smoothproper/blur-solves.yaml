title: A Gaussian blur solves the v subproblem
statement: >-
  On the inputs that it meets in a trained network, the best Gaussian blur of $qb$ is within 10% of the minimiser of
  the v subproblem, for each $\beta$.
concerns: [blur-fidelity]
check: smoothproper.measure.v_step:blur_gap
with: {total: actual}
sweep: {beta: [0.25, 1, 4, 16]}
seeds: 4
over: every
holds_if: gap < 0.1
show: [gap, unsolvable]
rationale: >-
  We put what an initial alignment leaves on FIRE at about 6 px, and 10% of that is half the paper's lead over its
  best rival. The blur gets its best width
  in each round. A round whose subproblem has no minimum counts as a gap of one; `unsolvable` is their share. The
  control is the fixed-point iteration, with $\sum_i q_i = 1$.
scope: >-
  The minimiser satisfies $(s + 1) v - 2\alpha\beta \Delta v = 2 qb$ with $s = \sum_i q_i$, and a blur ignores $s$.
  If the authors normalise $q$, which the review does not mention, `blur-solves-normalised` applies instead.
control:
  with: {total: one, smoother: fixed_point}
  seeds: 2
  verdict: supported
requires: [fidelity]
profiles:
  full:
    assumptions: {method: [layer, nonnegative]}
timeout: 1200
