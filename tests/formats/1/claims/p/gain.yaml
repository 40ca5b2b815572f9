format: 1
title: The gain grows with the size
by: authors
statement: The gain's slope in $n$ is positive.
concerns: [gain]
check: toy:measure
with: {noise: 0.5}
arms: {ours: {gain: 1}, base: {gain: 0}}
sweep: {n: [1, 2]}
for_each: {offset: [0]}
seeds: {min: 3, max: 5}
over: mean
unit: seed
paired: true
holds_if: [ours.x > base.x, "slope(ours.x, n) > 0"]
show: ours.x
rationale: Any gain counts.
scope: Invented numbers.
control: {arms: {ours: {gain: -5}}, seeds: 3, verdict: refuted}
assumptions: {noise: [0.01, 0.02]}
requires: [table]
exclusive: false
timeout: 60
profiles: {full: {seeds: 4}}
