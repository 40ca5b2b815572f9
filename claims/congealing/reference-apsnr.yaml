title: The choice of reference moves APSNR
by: reviewer
statement: With another reference in place of the most typical image, APSNR is higher by over 0.5 dB.
concerns: [reference]
only: [full]
check: congealing.alignment:measure
for_each: {reference: [central, random]}
arms:
  typical: {reference: most-typical}
  other: {}
seeds: 6
holds_if: other.apsnr - typical.apsnr > 0.5
show: [other.size - typical.size, other.apsnr_at_size - typical.apsnr_at_size]
rationale: >-
  The paper leads Deep Congealing by 0.4 dB on faces, so half a decibel could decide a comparison. The review
  allows either direction; we test a rise, since a thinner reference draws the stack smaller. In the control the
  other stack is left unaligned.
scope: Digits on a black background, where APSNR depends on size.
control:
  arms: {other: {aligner: none}}
  verdict: refuted
requires: [fidelity]
