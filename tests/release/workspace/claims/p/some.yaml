title: Some run is lost
by: testers
check: toy:measure
with: {gain: 1}
seeds: 5
over: some
holds_if: won <= 0
