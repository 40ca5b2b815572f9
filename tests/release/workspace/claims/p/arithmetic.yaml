title: The mean gain is 0.40
check: arithmetic
with:
  values: {gain: 1.20, n: 3, loss: 0}
  formula: (gain - loss / 100) / n
  reported: 0.40
  exact: [n]
  rounded: [loss]
