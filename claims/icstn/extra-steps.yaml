title: Steps beyond the trained depth help
statement: >-
  At twice and at eight times the trained depth, the mean corner error is at least a tenth below that at the
  trained depth.
concerns: [extrapolation]
check: icstn.alignment:beyond_trained_depth
sweep: {multiple: [1, 2, 4, 8]}
seeds: 5
holds_if:
  - at(log(error), 2) - at(log(error), 1) < log(0.9)
  - at(log(error), 8) - at(log(error), 1) < log(0.9)
show: ["at(error, 1)", "at(error, 2)", "at(error, 8)", "at(diverged, 8)"]
rationale: >-
  We have none of Figure 7's values, so the margin is the tenth of `fidelity`, taken as a ratio since errors
  differ widely between windows. The control steps gently the wrong way.
scope: We know Figure 7 from the review. One photograph, a linear predictor, and the perturbation of training.
control:
  with: {gain: -0.1}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      order: [left, right]
      sigma: [4.5, 7.0]
      depth: [4, 2]
