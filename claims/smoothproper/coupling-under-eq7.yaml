title: A q step that solves Eq. 7 no longer depends on v
by: reviewer
statement: >-
  If each round's $q$ satisfies $\partial C / \partial q = \alpha (p - q)$, with the true derivative on the left, a
  change to the starting $v$ leaves the layer's output as it was.
concerns: [message-passing]
check: smoothproper.measure.q_step:dependence_on_v
with: {reading: equation}
seeds: 20
over: every
holds_if: response < 1e-9
rationale: >-
  The reviewers say that code which follows Eq. 7 passes no messages. Here Eq. 7 is followed to the letter, as an
  equation in $q$ and without the factor of four. The control takes $q = p$.
scope: That the output depends on $v$ does not show that the dependence helps; `q-step-copy` asks that.
control:
  with: {reading: copy}
  verdict: supported
