title: Under half of the runs are won
by: reviewer
check: toy:measure
with: {gain: 1}
seeds: 20
over: rate
holds_if: won < 0.5
