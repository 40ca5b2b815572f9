title: Our Lucas–Kanade baseline solves small perturbations
by: testers
statement: >-
  On the median window, sixteen iterations take starts that are under a pixel off to within a twentieth of a
  pixel.
check: icstn.classical:convergence
with: {sigma: 0.45, steps: 16}
seeds: 12
over: median
holds_if: error < 0.05
show: [start_error]
rationale: >-
  The method linearises the template, so small motions are its easy case. The control's starts are twenty
  times as far off.
scope: This checks the baseline that the learned predictor is compared with.
control:
  with: {sigma: 9.0}
  seeds: 6
  verdict: refuted
