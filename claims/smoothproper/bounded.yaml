title: The flow stays bounded if q stays non-negative
statement: >-
  Over 24 rounds with a blur as the v step, the longest flow vector stays under ten times its starting length,
  when the q step is $q = p$ or exact under $q \ge 0$.
concerns: [descent]
check: smoothproper.measure.rounds:growth
for_each: {q_step: [copy, nonnegative]}
seeds: 8
over: every
holds_if: growth < 10
show: [growth]
rationale: >-
  Smoothing should not lengthen a flow at all, so ten is generous. After the schedule's six rounds $\alpha$ stays at
  its last value. The control lets $q$ go negative.
scope: Random smooth inputs, without a network.
control:
  with: {q_step: exact}
  seeds: 3
  verdict: refuted
