title: Dividing by the smallest run hides which aligner is faster
by: reviewer
statement: >-
  At the smallest size, where the normalised curves all start at 1, the method takes over 1.5 times as long as
  t-GRASTA to reach the same accuracy.
concerns: [hardware]
only: [full]
check: congealing.scaling:growth
with: {cost: time, sizes: [250, 1000, 4000]}
exclusive: true
seeds: 4
holds_if: log(ours_smallest) - log(grasta_smallest) > 0.4
show: [ours_smallest, rasl_smallest, grasta_smallest]
rationale: >-
  A large fixed cost flattens a normalised curve, and so looks like good scaling. A factor of 1.5 is beyond timing
  noise. In the control an aligner that is handed the answer, after one comparison of all pairs, stands in for the method.
scope: Our implementations, on one CPU thread. The paper's smallest run has 1,000 images.
control:
  with: {ours: all-pairs, sizes: [60, 480]}
  verdict: refuted
requires: [fidelity]
timeout: 1800
