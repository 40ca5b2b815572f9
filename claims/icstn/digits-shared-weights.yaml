title: One shared predictor makes a tenth fewer errors than four smaller ones
statement: >-
  At equal parameters and under the authors' protocol, IC-STN makes at least a tenth fewer errors than c-STN,
  which has a predictor for each of the four steps.
concerns: [accuracy]
check: icstn.classification:error_rate
with: {steps: 4, source: clean, iterations: 600}
arms:
  c_stn: {family: c-stn}
  ic_stn: {family: ic-stn}
seeds: 5
holds_if: ic_stn.error < 0.9 * c_stn.error
show: [c_stn.error, ic_stn.error]
rationale: The margin is that of `digits-authors-protocol`. In the control both arms are c-STN.
scope: >-
  The case for sharing weights, in our terms and on our networks. Each c-STN predictor is a narrower
  perceptron, trained at the rate chosen for the others.
control:
  arms: {ic_stn: {family: c-stn}}
  verdict: refuted
requires: [fidelity-digits]
only: [full]
