title: The method has a higher APSNR than each baseline
statement: >-
  On the same 200 affNIST-style digits, with every stack zoomed to its sources' size, the method has the higher
  APSNR.
concerns: [baselines]
only: [full]
check: congealing.alignment:measure
with: {size: 200, steps: 900}
for_each: {aligner: [rasl, pssv, t-grasta, least-squares, entropy]}
arms:
  ours: {aligner: method}
  baseline: {}
seeds: 6
holds_if: ours.apsnr_at_size - baseline.apsnr_at_size > 0
show: [ours.apsnr - baseline.apsnr]
rationale: >-
  Any lead counts; the paper reports 1.5 dB. Raw APSNR, shown beside the rule, would charge the method for our
  large reference. In the control the baseline does nothing.
scope: This neither confirms nor refutes the paper's figures, which are for 6,000 unwarped digits a class.
control:
  arms: {baseline: {aligner: none}}
  verdict: supported
requires: [fidelity]
assumptions:
  schedule: [coarse-to-fine, single-scale]
