title: Ours has the best mean
concerns: [size]
check: table
with: {file: paper.tex, table: "1"}
holds_if: ours.mean > other_rows.mean
