title: Small steps can make a gradient vanish or explode at condition number 1
by: reviewer
statement: >-
  $K$ scalings by $1 \pm \epsilon$ give $dp_K/dp_0$ the magnitude $(1 \pm \epsilon)^K$ and the condition
  number 1. Here $\epsilon = 0.05$.
concerns: [long-products]
check: icstn.products:repeated_scaling
with: {epsilon: 0.05}
arms:
  shrinking: {signs: [-1, -1]}
  growing: {signs: [1, 1]}
sweep: {steps: [1, 4, 16, 64]}
holds_if:
  - abs(log(shrinking.magnitude) - steps * log(0.95)) < 1e-9
  - abs(log(growing.magnitude) - steps * log(1.05)) < 1e-9
  - max(shrinking.condition, growing.condition) < 1 + 1e-9
rationale: >-
  The Jacobian comes from autograd through the real composition, so the margin allows for rounding only. The
  control takes steps of another size than the formula's.
scope: Constant updates, and so the direct route alone. At the four steps of our models the factor is near 1.
control:
  with: {epsilon: 0.06}
  verdict: refuted
