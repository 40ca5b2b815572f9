title: Every run is won
check: toy:measure
with: {gain: 1}
seeds: 5
over: every
holds_if: won >= 1
