title: The method holds under perspective and elastic distortion
statement: >-
  Under corner noise of 10, 20 and 30%, and under elastic deformation with an affine warp, the method removes
  over half of the true error.
concerns: [robustness]
only: [full]
check: congealing.alignment:measure
with: {size: 200, steps: 600}
for_each: {distortion: [corners-10, corners-20, corners-30, elastic]}
seeds: 4
holds_if: error < 0.5 * before
show: [before, error, diverged]
rationale: >-
  The bar is below that of `fidelity`, as strong perspective cuts off ink, and two elastic copies of a digit
  differ by about a pixel that no global warp can remove. The control leaves the stack as it is.
scope: The percentages are of half the digit's box; the paper may mean its whole width, which is twice as severe.
control:
  with: {aligner: none}
  verdict: refuted
requires: [fidelity]
