title: Small unequal steps make the condition number grow exponentially
by: reviewer
statement: >-
  $K$ scalings by $1 + \epsilon$ across and $1 - \epsilon$ down give $dp_K/dp_0$ the condition number
  $((1 + \epsilon)/(1 - \epsilon))^K$. Here $\epsilon = 0.05$.
concerns: [long-products]
check: icstn.products:repeated_scaling
with: {epsilon: 0.05, signs: [1, -1]}
sweep: {steps: [1, 4, 16, 64]}
holds_if: abs(log(condition) - steps * log(1.05 / 0.95)) < 1e-9
show: ["at(condition, 4)", "at(condition, 64)"]
rationale: The margin allows for rounding only. The control scales both axes alike.
scope: Constant updates, and so the direct route alone. It says nothing of a task loss's gradient.
control:
  with: {signs: [1, 1]}
  verdict: refuted
