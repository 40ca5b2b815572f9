title: The flow stays bounded under the closed-form q step
statement: >-
  Over 24 rounds of the closed-form q step and a blur, the longest flow vector stays under ten times its starting
  length.
concerns: [descent]
check: smoothproper.measure.rounds:growth
with: {q_step: exact}
seeds: 8
over: every
holds_if: growth < 10
show: [growth, growth_at_six]
rationale: The rule is that of `bounded`. The control keeps $q \ge 0$.
scope: >-
  For a symmetric basis with $B^\top B = gI$, a round multiplies smooth flow by $2g / (2\alpha + g)$, which exceeds
  one when $g > 2\alpha$. The basis and the schedule are both our guesses. The paper stops at six rounds, where a
  trained backbone can make up for the gain.
control:
  with: {q_step: nonnegative}
  seeds: 3
  verdict: supported
assumptions: {basis_scale: [1.0, 0.25]}
