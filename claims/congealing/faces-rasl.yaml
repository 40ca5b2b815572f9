title: In a box 30% larger, RASL falls behind the method
statement: On the faces in the loosest box, RASL's true error exceeds the method's by over a tenth of a pixel.
concerns: [faces]
only: [full]
check: congealing.alignment:measure
with: {faces: talk, box: 1.3}
arms:
  ours: {}
  rasl: {aligner: rasl}
seeds: 4
holds_if: rasl.error - ours.error > 0.1
show: [ours.error, rasl.error]
rationale: >-
  In that box the paper's gap is 3.6% of the distance between the eyes, or about half of one of our pixels; we
  ask for a fifth of it. In the control RASL does nothing.
scope: >-
  The background here is the same in every photograph, so a loose box adds little clutter. This says nothing of
  the paper's table for LFW.
control:
  arms: {rasl: {aligner: none}}
  verdict: supported
requires: [fidelity]
assumptions:
  schedule: [coarse-to-fine, single-scale]
