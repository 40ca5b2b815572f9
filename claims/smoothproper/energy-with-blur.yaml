title: With a blur as the v step, the rounds lower the energy
statement: >-
  At each fixed $\alpha$ of the schedule, no round raises the energy and six rounds lower it, when the v step is a
  blur and the q step is $q = p$ or the closed form.
concerns: [descent]
check: smoothproper.measure.rounds:descent
with: {v_step: blur}
for_each: {q_step: [copy, exact]}
seeds: 8
over: every
holds_if:
  - rise < 1e-9
  - fall > 0
rationale: >-
  The rules and the control are those of `energy-with-solve`.
scope: >-
  With the closed form the energy has no lower bound, so falling is not converging: see `bounded-free`.
control:
  with: {q_step: exact, v_step: solve}
  seeds: 3
  verdict: refuted
