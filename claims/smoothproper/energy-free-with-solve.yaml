title: With the exact v step, the rounds lower the energy if q may go negative
statement: >-
  At each fixed $\alpha$ of the schedule, no round raises the energy and six rounds lower it, when the closed-form
  q step alternates with the exact v step.
concerns: [descent]
check: smoothproper.measure.rounds:descent
with: {q_step: exact, v_step: solve}
seeds: 8
over: every
holds_if:
  - rise < 1e-9
  - fall > 0
show: [rise, diverged]
rationale: >-
  The rules are those of `energy-with-solve`. A v subproblem without a minimum ends the descent, and counts as a
  rise of ten. The control keeps $q \ge 0$.
scope: >-
  Without $q \ge 0$ the energy has no lower bound. The review says that $p$ is non-negative, and does not say
  whether the authors keep $q$ so.
control:
  with: {q_step: nonnegative}
  seeds: 3
  verdict: supported
profiles:
  full:
    assumptions: {basis_scale: [1.0, 0.25]}
