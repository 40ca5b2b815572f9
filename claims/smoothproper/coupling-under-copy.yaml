title: If q = p, the output no longer depends on v
by: reviewer
statement: With the step $q = p$, a change to the starting $v$ leaves the layer's output exactly as it was.
concerns: [message-passing]
check: smoothproper.measure.q_step:dependence_on_v
with: {reading: copy}
seeds: 20
over: every
holds_if: response < 1e-9
rationale: The bound allows only for rounding. The control solves Eq. 7 for $q$.
scope: >-
  The reviewers reach $q = p$ by taking Eq. 7 as a formula for the derivative and setting it to zero. With a blur
  as the v step, the layer is then a single blur of the backbone's flow.
control:
  with: {reading: equation}
  seeds: 3
  verdict: refuted
