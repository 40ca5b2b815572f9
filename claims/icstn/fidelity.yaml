title: Our IC-STN aligns a photograph, and better with each doubling of the trained steps
by: testers
statement: >-
  The corner error falls by at least a tenth from one trained step to two, and again from two to four,
  where it is under one pixel.
check: icstn.alignment:at_trained_depth
sweep: {depth: [1, 2, 4]}
seeds: 4
holds_if:
  - at(error, 2) < 0.9 * at(error, 1)
  - at(error, 4) < 0.9 * at(error, 2)
  - at(error, 4) < 1
show: ["at(start_error, 1)", "at(error, 1)", "at(error, 2)"]
rationale: >-
  The starts are about eight pixels off, and a tenth is the least gain that would justify another step. The
  control's updates are a hundredth of their size.
scope: This checks our implementation, not the paper. Each depth has its own trained predictor.
control:
  with: {gain: 0.01}
  seeds: 4
  verdict: refuted
profiles:
  full:
    seeds: 8
    assumptions:
      order: [left, right]
