title: Argmax undoes the delta
statement: For every cell $z$ of a frame, $\operatorname{argmax} \delta_z = z$.
concerns: [delta]
check: equivariance.symmetry:delta
holds_if: distance < 0.5
rationale: Cells are whole numbers, so any miss is one at least. The control draws each delta one cell off.
scope: >-
  The statement is true, and as trivial as the review says. It makes the delta a right inverse only, since
  argmax discards the rest of a map. We know it from the review.
control:
  with: {misplaced: 1}
  verdict: refuted
