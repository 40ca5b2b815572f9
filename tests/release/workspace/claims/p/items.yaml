title: The gain holds over items
check: toy:items
arms: {ours: {gain: 2}, base: {gain: 0}}
seeds: 2
unit: item
holds_if: ours.x - base.x > 1
