title: Reversing the product, adding an inverse or adding parameters gives another warp
by: reviewer
statement: >-
  There are affine warps $p$ and $\Delta p$ for which each of $M(p)\,M(\Delta p)$, $M(\Delta p)^{-1} M(p)$
  and $M(p + \Delta p)$ samples another window than $M(\Delta p)\,M(p)$.
concerns: [composition]
check: icstn.composition:departure
with:
  state: [0.2, 0.1, 0.5, -0.1, 0, 0.25]
  update: [0.1, -0.25, 0, 0.25, 0.1, 0.1]
for_each: {variant: [reversed, inverted, added]}
holds_if: distance > 0.5
rationale: >-
  Half a pixel in a window of 32 is far above rounding. The control mirrors the identity warp; a mirror is
  its own inverse, so all four rules agree there.
scope: >-
  A counterexample for fixed updates. A predictor trained under another rule learns other updates, and may
  do as well: the `full` profile trains under both orders.
control:
  with:
    state: [0, 0, 0, 0, 0, 0]
    update: [-2, 0, 0, 0, 0, 0]
  verdict: refuted
