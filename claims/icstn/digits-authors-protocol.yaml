title: Under the authors' protocol, IC-STN reads perturbed digits better than CNN and STN
statement: >-
  Given the clean digit and the perturbation as its starting warp, a four-step IC-STN makes at least a tenth
  fewer errors than a CNN or an STN given the perturbed, cropped image.
concerns: [not-reproduced]
check: icstn.classification:error_rate
with: {iterations: 600}
for_each: {order: [left, right]}
arms:
  cnn: {family: cnn, steps: 0, source: raster}
  stn: {family: stn, steps: 1, source: raster}
  ic_stn: {family: ic-stn, steps: 4, source: clean}
seeds: 5
holds_if:
  - ic_stn.error < 0.9 * cnn.error
  - ic_stn.error < 0.9 * stn.error
show: [cnn.error, stn.error, ic_stn.error]
rationale: >-
  We have not seen the paper's table, so the margin is our least gain of note. The control puts the CNN in
  IC-STN's place.
scope: >-
  Small networks, briefly trained, which neither confirm nor refute the paper's numbers. The inputs are
  unequal; `digits-equal-inputs` removes that.
control:
  arms: {ic_stn: {family: cnn, steps: 0, source: raster}}
  verdict: refuted
requires: [fidelity-digits]
only: [full]
