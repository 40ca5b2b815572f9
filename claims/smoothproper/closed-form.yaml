title: The q subproblem has a closed-form minimiser
statement: >-
  The solution of $(2\alpha I + BB^\top) q = 2\alpha p + Bv - d/2$, with $d_i = \|v - b_i\|^2$, is what a numerical
  minimiser of the q subproblem finds. Under $q \ge 0$, the minimiser agrees with our active-set step.
concerns: [closed-form]
check: smoothproper.measure.q_step:minimiser_gap
arms:
  free: {q_step: exact, constrained: false}
  nonnegative: {q_step: nonnegative, constrained: true}
seeds: 20
over: every
holds_if:
  - free.gap < 1e-4
  - nonnegative.gap < 1e-4
rationale: >-
  Each seed draws 36 basis vectors, $p$ and $v$, and tries six values of $\alpha$. L-BFGS-B is good to about
  $10^{-6}$ in float64, and a wrong step is off by about one. The control takes $q = p$.
scope: >-
  The closed form is our derivation; the review says that the paper prints none. The step under $q \ge 0$ is
  iterative, so the paper's "closed form" can only be the free one.
control:
  arms: {free: {q_step: copy}}
  seeds: 3
  verdict: refuted
