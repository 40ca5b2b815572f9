title: With equal inputs and steps, IC-STN reads digits better than stacked STNs
statement: >-
  At equal parameters, a four-step IC-STN makes at least a tenth fewer errors than four transformers that each
  resample the image before them.
concerns: [accuracy]
check: icstn.classification:error_rate
with: {steps: 4, source: raster, iterations: 600}
for_each: {order: [left, right]}
arms:
  stacked: {family: stn}
  ic_stn: {family: ic-stn}
seeds: 5
holds_if: ic_stn.error < 0.9 * stacked.error
show: [stacked.error, ic_stn.error, ic_stn.error - stacked.error]
rationale: The margin is that of `digits-authors-protocol`. In the control both arms are stacked.
scope: >-
  The case for passing on warps instead of images, in our terms; the paper is not known to make this
  comparison. Digits have a black border and coarse strokes, so resampling costs them little. A refutation
  would not show IC-STN to be worse.
control:
  arms: {ic_stn: {family: stn}}
  verdict: refuted
requires: [fidelity-digits]
only: [full]
