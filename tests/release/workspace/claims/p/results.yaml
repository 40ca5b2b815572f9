title: The runs show a gain
check: results
with: {file: runs.csv, seed_column: seed, arm_column: method, where: {split: test}}
holds_if: ours.accuracy - base.accuracy > 0.5
control: {with: {where: {split: [val]}}, verdict: refuted}
