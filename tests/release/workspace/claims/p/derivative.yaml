title: The gradient of a weighted square has no factor of 2
check: derivative
with:
  vars: {w: {shape: [2]}, a: {range: [1, 10]}}
  let: {loss: a * sum(w**2)}
  of: loss
  wrt: w
  equals: a * w
  at: {w: [1, 2]}
only: [full]
