title: A map that depends on the input retrieves two points better under shift
by: reviewer
statement: A small network after each linear map gains the ensemble more than two points of MAP@R on shifted digits.
concerns: [rigid-map]
check: ensemble_infonce.gains:retrieval
for_each: {shift: [colour, crop]}
arms:
  flexible: {method: flexible}
  aligned: {method: aligned}
seeds: 8
holds_if: flexible.map_at_r - aligned.map_at_r > 0.02
show: [flexible.recall_at_1 - aligned.recall_at_1]
rationale: >-
  The margin is that of `rotation-transfer`. The network is fitted on clean images, and as an assumption on
  shifted ones, which favours it. The control changes the sign of two of the linear arm's maps.
scope: >-
  The review offers this as an extension, not as a fact. We try one residual network of 64 hidden units, which
  sees the embedding and not the image, and minimises the paper's angle.
control:
  arms: {aligned: {negated: 2}}
  seeds: 4
  verdict: supported
requires: [fidelity]
assumptions:
  tune_on: [clean, shifted]
only: [full]
