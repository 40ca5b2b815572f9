title: Near a zero denominator, a sample's position is ill-conditioned
by: reviewer
statement: As the denominator $w$ at a point falls, the point's sensitivity to the parameters grows like $1/w^2$.
concerns: [conventions]
check: icstn.degeneracy:sensitivity
with: {x: -1.0}
sweep: {denominator: [0.001, 0.01, 0.1]}
holds_if: -2.1 < slope(log(sensitivity), log(denominator)) < -1.9
rationale: >-
  The quotient rule gives the exponent, and the margin allows for its terms in $1/w$. The control follows the
  frame's centre, where the denominator stays 1.
scope: A constructed tilt. `trained-digits-regular` measures the denominators that training reaches.
control:
  with: {x: 0.0}
  verdict: refuted
