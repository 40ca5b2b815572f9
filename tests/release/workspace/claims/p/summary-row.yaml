title: The printed accuracy is over 76.2
check: summary
with: {accuracy: {mean: 76.3, sd: 0.4, n: 3}}
holds_if: accuracy > 76.2
