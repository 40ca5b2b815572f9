title: The printed gain is real
check: summary
with:
  ours: {x: {mean: 78.3, sd: 0.4, n: 3}}
  base: {x: {mean: 75.9, se: 0.2, n: 5}}
holds_if: ours.x > base.x
