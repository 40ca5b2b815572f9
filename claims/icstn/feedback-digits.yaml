title: In the trained digit transformer, the feedback route is too large to ignore
by: testers
counts_for: reviewer
statement: The feedback term's norm is more than a quarter of the direct partial's.
concerns: [feedback-in-practice]
check: icstn.measure.feedback:digits
with: {iterations: 600}
seeds: 6
holds_if: feedback > 0.25
show: [end_to_end]
rationale: The margin, the control and `end_to_end` are those of `feedback-planar`. An `end_to_end` near 1 shows a gradient that is passed on whole.
scope: >-
  The review gives no size; the quarter is ours. A large term need not cancel the direct one: the
  gradient may still neither vanish nor explode over the four steps.
control:
  with: {gain: 0.01}
  seeds: 3
  verdict: refuted
requires: [fidelity-digits]
assumptions:
  source: [clean, raster]
only: [full]
