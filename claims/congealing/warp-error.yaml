title: Adding C to D lowers the true warp error
statement: >-
  From one initialisation, the aligner trained on $D + C$ recovers known affine warps better than the one
  trained on $D$ alone. This is the test on which the review makes acceptance depend.
concerns: [ground-truth, ablation]
check: congealing.alignment:measure
arms:
  d_only: {loss: D}
  c_only: {loss: C, warmup: 0.5, steps: 300}
  both: {loss: D+C}
seeds: 6
holds_if: log(both.error) - log(d_only.error) < 0
show:
  - both.error
  - d_only.error
  - c_only.error
  - both.angle
  - d_only.angle
  - c_only.angle
  - both.scale
  - d_only.scale
  - c_only.scale
  - both.shift
  - d_only.shift
  - c_only.shift
  - both.apsnr
  - d_only.apsnr
  - c_only.apsnr
rationale: >-
  The review asks for a significant reduction, so there is no margin. A digit has a pose of its own and the
  stack's frame is arbitrary, so the error is between two known warps of one source digit. It is in that
  digit's pixels, so shrinking gains nothing, and a collapsed image scores the cap: 20 pixels, 180° and 100%.
  `shift` is the translation error, `angle` is in degrees and `scale` in per cent. In the control, a stack
  shrunk to a point stands in for $D + C$; it has the best possible APSNR, and must lose.
scope: >-
  Small networks, on 1,000 images of one class a seed. The error shows that copies of a digit agree, not that
  different digits are matched stroke for stroke. The verdict rests on a warm-up that is our own addition:
  `warmup: 0` trains on Eq. 8 as printed from the first step.
control:
  arms: {both: {aligner: collapsed}}
  verdict: refuted
requires: [fidelity]
assumptions:
  warmup: [0.5, 0]
profiles:
  full: {seeds: 10}
