title: The gain is positive in a process of its own
check: toy:measure
with: {gain: 5}
seeds: 2
exclusive: true
holds_if: x > 0
only: [full]
