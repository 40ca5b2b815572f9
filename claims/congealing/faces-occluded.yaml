title: The method aligns occluded heads under changing light
statement: On 100 occluded dummy heads, each under two known affine warps, the method removes over four fifths of the true error.
concerns: [faces]
only: [full]
check: congealing.alignment:measure
with: {faces: dummy}
seeds: 4
holds_if: error < 0.2 * before
show: [before, error, apsnr]
rationale: The rule and control of `fidelity`.
scope: Both copies of a head share their occlusion and light, so they can agree while different heads do not.
control:
  with: {aligner: none}
  verdict: refuted
requires: [fidelity]
