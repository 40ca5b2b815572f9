title: IC-STN's lead with equal inputs survives three times the training
statement: After 1,800 iterations, IC-STN still makes at least a tenth fewer errors than a CNN or an STN.
concerns: [not-reproduced]
check: icstn.classification:error_rate
with: {source: raster, iterations: 1800}
arms:
  cnn: {family: cnn, steps: 0}
  stn: {family: stn, steps: 1}
  ic_stn: {family: ic-stn, steps: 4}
seeds: 4
holds_if:
  - ic_stn.error < 0.9 * cnn.error
  - ic_stn.error < 0.9 * stn.error
show: [cnn.error, stn.error, ic_stn.error]
rationale: >-
  A short run may reward the model that learns fastest. The rule and the control are those of
  `digits-authors-protocol`.
scope: The paper's order of composition. The authors' code trains on over a hundred times as many samples.
control:
  arms: {ic_stn: {family: cnn, steps: 0}}
  verdict: refuted
requires: [fidelity-digits]
only: [full]
timeout: 1800
