title: IC-STN's lead over our CNN comes from the perturbation
by: testers
statement: With equal inputs, the gap in error rate is more than twice as wide on perturbed digits as on plain ones.
check: icstn.classification:error_rate
with: {source: raster, iterations: 600}
arms:
  cnn: {family: cnn, steps: 0}
  ic_stn: {family: ic-stn, steps: 4}
  plain_cnn: {family: cnn, steps: 0, sigma: 0.0}
  plain_ic_stn: {family: ic-stn, steps: 4, sigma: 0.0}
seeds: 4
holds_if: cnn.error - ic_stn.error > 2 * (plain_cnn.error - plain_ic_stn.error)
show: [plain_cnn.error, plain_ic_stn.error]
rationale: >-
  If our CNN were simply a poor classifier, it would trail as far with nothing to align. In the control it is
  untrained on the plain digits.
scope: This checks our baseline, not the paper.
control:
  arms: {plain_cnn: {iterations: 0}}
  verdict: refuted
requires: [fidelity-digits]
only: [full]
