title: Ours gains at the last step
concerns: [size]
check: results
with: {file: runs.csv, arm_column: method, seed_column: seed, step_column: step, pick: last}
holds_if: ours.score - base.score > 0.5
