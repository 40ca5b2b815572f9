title: The choice of anchor encoder does not matter
statement: >-
  The anchor that validates best beats the one that validates worst by less than one point, in Recall@1 and
  in MAP@R. The method takes this for granted when it fixes one anchor.
concerns: [anchor]
check: ensemble_infonce.anchors:retrieval
for_each: {shift: [clean, colour, crop]}
arms:
  best: {pick: best}
  worst: {pick: worst}
seeds: 8
holds_if:
  - best.recall_at_1 - worst.recall_at_1 < 0.01
  - best.map_at_r - worst.map_at_r < 0.01
rationale: >-
  One point is about the gain that the paper reports on clean digits. The anchors are picked under the same
  shift as the test. In the control one anchor's maps are spoilt, and the picking has to find it.
scope: Five encoders of like quality. An anchor much weaker than the rest is not tried.
control:
  with: {negated: 2}
  seeds: 4
  verdict: refuted
requires: [fidelity]
only: [full]
