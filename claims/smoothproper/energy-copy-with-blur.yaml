title: With a blur as the v step and q = p, the rounds lower the energy
statement: >-
  At each fixed $\alpha$ of the schedule, no round raises the energy and six rounds lower it, when the v step is a
  blur and the q step is $q = p$.
concerns: [descent]
check: smoothproper.measure.rounds:descent
with: {q_step: copy, v_step: blur}
seeds: 8
over: every
holds_if:
  - rise < 1e-9
  - fall > 0
rationale: >-
  The rules and the control are those of `energy-with-solve`.
scope: >-
  Random smooth inputs, without a network. Only the first round does anything.
control:
  with: {q_step: exact, v_step: solve}
  seeds: 3
  verdict: refuted
