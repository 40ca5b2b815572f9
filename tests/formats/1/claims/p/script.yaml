title: The script prints a negative number
by: reviewer
check: command
with: {run: [echo, '{"x": {value}}'], value: 2}
holds_if: x < 0
only: [full]
