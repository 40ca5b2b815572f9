title: The medians of unrelated runs differ
check: toy:measure
arms: {ours: {gain: 1}, base: {gain: 0}}
seeds: 10
over: median
paired: false
holds_if: ours.x > base.x
