title: The items show a gain
check: results
with: {file: items.csv, unit_column: image, decimal: ","}
holds_if: ours - base > 0.1
