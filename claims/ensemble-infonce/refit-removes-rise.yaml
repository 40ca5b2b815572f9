title: The higher loss under shift is mostly the maps' fault
by: reviewer
statement: >-
  Refitting the maps on held-out shifted digits removes more than half of the rise in the alignment loss.
  The review needs this to read a higher loss as a failure of transfer.
concerns: [loss-as-test]
check: ensemble_infonce.transfer:alignment_error
for_each: {shift: [crop, rotation, noise]}
arms:
  transferred: {fit_on: clean}
  refitted: {fit_on: shifted}
seeds: 6
holds_if: >-
  transferred.shifted_degrees - refitted.shifted_degrees
  > 0.5 * (transferred.shifted_degrees - transferred.clean_degrees)
show:
  - transferred.shifted_degrees - transferred.clean_degrees
  - transferred.shifted_degrees - refitted.shifted_degrees
rationale: >-
  "Mostly" is more than half. In the control two transferred maps have the wrong sign, so there the maps are
  at fault.
scope: >-
  This is about the loss, not retrieval. A coloured background has its own claim,
  `refit-removes-backdrop-rise`. Tinted ink raises the loss too little to apportion.
control:
  arms: {transferred: {negated: 2}}
  seeds: 4
  verdict: supported
requires: [fidelity]
assumptions:
  aligner: [learned, procrustes]
profiles:
  quick:
    for_each: {shift: [crop]}
  full: {seeds: 8}
