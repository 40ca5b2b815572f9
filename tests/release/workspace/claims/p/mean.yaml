format: 1
title: The gain grows with the size
by: authors
statement: The gain's slope in $n$ is positive.
rationale: Any gain counts.
scope: Invented numbers.
concerns: [gain]
check: toy:measure
with: {noise: 0.1}
arms: {ours: {gain: 1}, base: {gain: 0}}
sweep: {n: [1, 2]}
for_each: {offset: [0, 3]}
seeds: {min: 4, max: 6}
over: mean
unit: seed
paired: true
holds_if: [ours.x > base.x, "slope(ours.x, n) > 0", "at(ours.x, 2) > at(ours.x, 1)"]
show: [ours.x, "spearman(ours.x, n)"]
control: {with: {noise: 0.2}, arms: {ours: {gain: -5}}, seeds: 4, verdict: refuted}
assumptions: {noise: [0.1, 0.05]}
requires: [summary]
exclusive: false
timeout: 60
only: [quick, full]
profiles:
  quick: {timeout: 90}
  full: {seeds: 5, arms: {ours: {gain: 2}}, assumptions: {noise: [0.1, 0.01]}}
