title: The method aligns real faces, also in looser boxes
statement: >-
  On 140 real face crops, each under two known affine warps, the method removes over four fifths of the true
  error, with the box as given and 15 and 30% larger.
concerns: [faces]
only: [full]
check: congealing.alignment:measure
with: {faces: talk}
for_each: {box: [1.0, 1.15, 1.3]}
seeds: 4
holds_if: error < 0.2 * before
show: [before, error, apsnr]
rationale: The rule and control of `fidelity`.
scope: >-
  One person in one video, at 40 × 40 pixels, which is far easier than LFW. The known warps grow with the box, and
  every seed uses the same photographs.
control:
  with: {aligner: none}
  verdict: refuted
requires: [fidelity]
