title: With a blur as the v step and an exact q step, every round lowers the energy
statement: >-
  At each fixed $\alpha$ of the schedule, no round raises the energy and six rounds lower it, when an exact q step,
  free or under $q \ge 0$, alternates with a blur.
concerns: [descent]
check: smoothproper.measure.rounds:descent
with: {v_step: blur}
for_each: {q_step: [exact, nonnegative]}
seeds: 8
over: every
holds_if:
  - rise < 1e-9
  - fall > 0
show: [rise, fall]
rationale: >-
  The rules are those of `energy-with-solve`. The control takes the exact v step, under $q \ge 0$.
scope: >-
  Any rise shows that the rounds are not coordinate descent. A small one need not matter for registration, and
  `fall` shows that the rounds lower the energy overall. With the free step the rises are too small to see in the
  figure, and the energy has no lower bound, so falling is not converging: see `bounded-free`.
control:
  with: {q_step: nonnegative, v_step: solve}
  seeds: 3
  verdict: supported
profiles:
  full:
    assumptions: {sigma: [1.4, 0.8]}
