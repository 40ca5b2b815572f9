title: The true error is insensitive to the choice of reference
statement: >-
  With the most central image or a random one as the reference, in place of the most typical, the true error
  stays within a factor of 1.5.
concerns: [reference]
only: [full]
check: congealing.alignment:measure
for_each: {reference: [central, random]}
arms:
  typical: {reference: most-typical}
  other: {}
seeds: 6
holds_if: -0.4 < log(other.error) - log(typical.error) < 0.4
show: [other.error, typical.error, other.diverged]
rationale: The margin is that of `sensitivity-lambda`. In the control the other stack is left unaligned.
scope: A random affNIST digit can lie at the frame's edge. The authors may have chosen their reference by eye.
control:
  arms: {other: {aligner: none}}
  verdict: refuted
requires: [fidelity]
