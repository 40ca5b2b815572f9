title: Counterfactuals are right beyond the training scales
statement: >-
  Trained on scales from 0.47 to 0.85, the decoder paints scales from 0.35 up to that range and from there up
  to 1.15 with under a quarter of the empty background's squared error.
concerns: [extrapolation]
only: [full]
check: equivariance.counterfactuals:rendering
with: {motion: scale, count: 1, region: middle, asked: ends}
seeds: 6
over: median
holds_if: residual < 0.25
rationale: The bar and control of `counterfactuals`.
scope: >-
  One object before a smooth background. The error includes the blur of undoing the warp, and larger objects
  weigh more in it. The warp is too coarse for fine outlines, so this tests size and place.
control:
  with: {steps: 0, restarts: 1}
  seeds: 6
  verdict: refuted
requires: [fidelity-scale]
