title: The square of a sum has a cross term
check: identity
with:
  vars: [x, y]
  let: {s: x + y}
  left: s**2
  right: x**2 + 2 * x * y + y**2
  at: {x: 1}
only: [full]
