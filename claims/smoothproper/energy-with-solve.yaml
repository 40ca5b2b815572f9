title: With the exact v step, the rounds lower the energy if q stays non-negative
statement: >-
  At each fixed $\alpha$ of the schedule, no round raises the energy and six rounds lower it, when the v step is
  exact and the q step is $q = p$ or exact under $q \ge 0$.
concerns: [descent]
check: smoothproper.measure.rounds:descent
with: {v_step: solve}
for_each: {q_step: [copy, nonnegative]}
seeds: 8
over: every
holds_if:
  - rise < 1e-9
  - fall > 0
rationale: >-
  Coordinate descent never raises the energy, so the bound allows only for rounding. $\alpha$ is held fixed,
  because changing it changes the energy. The control lets $q$ go negative.
scope: >-
  Random smooth inputs, without a network. Under $q = p$ only the first round does anything.
control:
  with: {q_step: exact}
  seeds: 3
  verdict: refuted
