title: Away from the knots, float32 changes next to nothing
by: testers
statement: Under random warps, float32 and float64 agree to one part in 10,000, in values and in gradients.
check: icstn.conventions:change
with: {convention: float32}
seeds: 10
over: every
holds_if: [value_change < 1e-4, gradient_change < 1e-4]
show: [value_change, gradient_change]
rationale: >-
  We train in float32 and measure the planar aligner in float64, so the two must agree. The margin is a
  thousand roundings. The control samples on the knots, where rounding picks the side of a kink.
scope: Medians over 32 affine warps, on a CPU.
control:
  with: {convention: float32-on-knots}
  seeds: 3
  verdict: refuted
