title: Keeping q non-negative leaves TRE unchanged
statement: A network trained with the exact step under $q \ge 0$ is within 20% of the TRE of one trained with the free step.
concerns: [q-variants]
check: smoothproper.measure.accuracy:registration
for_each: {scene: [fundus, trees]}
arms:
  exact: {method: layer}
  nonnegative: {method: nonnegative}
seeds: 4
holds_if: -0.18 < log(nonnegative.tre) - log(exact.tre) < 0.18
show: [exact.tre, nonnegative.tre]
rationale: The margin, the control and the reason that it counts for the authors are those of `q-step-copy`.
scope: The non-negative network is slow to train, and was tuned with four tries where the other had eight.
control:
  arms: {nonnegative: {method: initial}}
  verdict: refuted
requires: [fidelity]
only: [full]
timeout: 1200
