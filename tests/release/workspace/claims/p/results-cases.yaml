title: The runs show a gain on each split
check: results
with: {file: runs.csv, seed_column: seed, arm_column: method}
for_each: {split: [test, val]}
holds_if: ours.accuracy > base.accuracy
