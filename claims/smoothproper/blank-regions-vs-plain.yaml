title: The layer carries flow into blank regions better than the backbone alone
statement: At 10, 20 and 30 px from the nearest vessel, the layer's error is more than 5% below the plain backbone's.
concerns: [aperture]
check: smoothproper.measure.accuracy:blank_regions
with: {method: layer}
sweep: {distance: [10, 20, 30]}
arms:
  layer: {}
  plain: {method: plain}
  blur: {method: blur}
seeds: 4
holds_if: log(plain.error) - log(layer.error) > 0.05
rationale: The margin and control are those of `layer-vs-plain`. The backbone with a plain blur is drawn for comparison.
scope: Drawn vessel trees. How far flow spreads depends on the blur's width, which was tuned for TRE on the vessels.
control:
  arms: {layer: {method: initial}}
  verdict: refuted
requires: [fidelity]
only: [full]
assumptions: {method: [layer, nonnegative]}
timeout: 1200
