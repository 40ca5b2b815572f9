title: On one CPU, its time grows more slowly than RASL's and t-GRASTA's
statement: >-
  From 250 to 4,000 images, the CPU time to reach a median error of one pixel grows with a lower power of the
  stack's size than for either baseline.
concerns: [hardware]
only: [full]
check: congealing.scaling:growth
with: {cost: time, sizes: [250, 1000, 4000]}
exclusive: true
seeds: 4
holds_if:
  - rasl_exponent - ours_exponent > 0.2
  - grasta_exponent - ours_exponent > 0.2
show: [ours_exponent, rasl_exponent, grasta_exponent, ours_largest, rasl_largest, grasta_largest]
rationale: >-
  The paper's plot implies exponents of about 0.4 against 1. A third of that gap is beyond timing noise. In the
  control an aligner that compares all pairs stands in for the method.
scope: >-
  The method's time is mostly a fixed amount of training, so on far larger stacks it too becomes linear. Each
  aligner is stopped with hindsight, at its first result that is good enough.
control:
  with: {ours: all-pairs, sizes: [60, 480]}
  verdict: refuted
requires: [fidelity]
timeout: 1800
