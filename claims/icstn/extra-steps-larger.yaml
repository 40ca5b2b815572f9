title: Extra steps also help on larger perturbations than those of training
statement: >-
  At two and at three times the trained perturbation, twice and eight times the trained depth each take at
  least a tenth off the mean corner error.
concerns: [extrapolation]
check: icstn.alignment:beyond_trained_depth
for_each: {scale: [2.0, 3.0]}
sweep: {multiple: [1, 2, 4, 8]}
seeds: 5
holds_if:
  - at(log(error), 2) - at(log(error), 1) < log(0.9)
  - at(log(error), 8) - at(log(error), 1) < log(0.9)
show: ["at(error, 1)", "at(error, 8)", "at(diverged, 8)"]
rationale: The rule and the control are those of `extra-steps`.
scope: >-
  This stretches Figure 7 further than the paper is known to. A start that diverges counts as 32 pixels off,
  however far it went, so the mean can fall while those starts get worse.
control:
  with: {gain: -0.1}
  seeds: 3
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      order: [left, right]
      sigma: [4.5, 7.0]
