title: In the trained planar aligner, the feedback route is too large to ignore
by: testers
counts_for: reviewer
statement: The feedback term's norm is more than a quarter of the direct partial's.
concerns: [feedback-in-practice]
check: icstn.measure.feedback:planar
seeds: 5
holds_if: feedback > 0.25
valid_if: chain_error < 1e-6
show: [end_to_end]
rationale: >-
  Four steps that each lose a quarter would pass on a third of a gradient. `end_to_end` is the norm of
  $dp_4/dp_0$ over what the direct route alone gives. The steps' derivatives must multiply to that of the whole loop.
  The control's updates are a hundredth of their size.
scope: >-
  The review gives no size; the quarter is ours. A small derivative over the whole loop is no failure to train: an aligner that
  reaches the same answer from every start must forget the start.
control:
  with: {gain: 0.01}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      sigma: [4.5, 7.0]
