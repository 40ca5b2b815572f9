title: Our implementation recovers most of the known misalignment
by: testers
statement: On affNIST-style digits, training on $D + C$ removes over four fifths of the true warp error.
check: congealing.alignment:measure
seeds: 6
holds_if: error < 0.2 * before
show: [before, error, angle, scale, shift, apsnr, size]
rationale: >-
  Four fifths leaves about two pixels, a stroke's width. The control leaves the stack as it is. Seeds take the
  digit classes in turn: 3, 6, 9, 2, 5, 8, 0, 4, 7, 1.
scope: This checks our implementation, not the paper.
control:
  with: {aligner: none}
  verdict: refuted
profiles:
  full: {seeds: 10}
