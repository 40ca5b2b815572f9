title: With a blur as the v step and q non-negative, the rounds lower the energy
statement: >-
  At each fixed $\alpha$ of the schedule, no round raises the energy and six rounds lower it, when the exact step
  under $q \ge 0$ alternates with a blur.
concerns: [descent]
check: smoothproper.measure.rounds:descent
with: {q_step: nonnegative, v_step: blur}
seeds: 8
over: every
holds_if:
  - rise < 1e-9
  - fall > 0
show: [rise, diverged]
rationale: >-
  The rules are those of `energy-with-solve`. The control takes the exact v step.
scope: >-
  Any rise shows that the rounds are not coordinate descent. A small one need not matter for registration.
control:
  with: {v_step: solve}
  seeds: 3
  verdict: supported
profiles:
  full:
    assumptions: {sigma: [1.4, 0.8]}
