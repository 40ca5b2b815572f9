title: Without our spare keypoints, a single start often fails
by: testers
statement: With one map for each of two objects from the outset, under three starts in four find both.
only: [full]
check: equivariance.tracking:positions
with: {spare: 0, restarts: 1}
seeds: 18
over: rate
holds_if: single_start < 0.75
rationale: >-
  At three in four, the best of three independent starts would hardly ever fail. The control is given the true
  answer.
scope: >-
  It measures how much our results owe to our aid. The paper's larger networks may start better or worse.
control:
  with: {model: oracle}
  verdict: refuted
requires: [fidelity]
