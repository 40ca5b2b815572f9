title: Training with the exact v step in place of the blur leaves TRE unchanged
statement: A network trained with the exact solve is within 20% of the TRE of one trained with the blur.
concerns: [blur-accuracy]
check: smoothproper.measure.accuracy:registration
for_each: {scene: [fundus, trees]}
arms:
  blur: {method: nonnegative}
  solve: {method: solve}
seeds: 4
holds_if: -0.18 < log(solve.tre) - log(blur.tre) < 0.18
show: [blur.tre, solve.tre]
rationale: >-
  The margin and control are those of `q-step-copy`. Both arms keep $q \ge 0$, without which the v subproblem has no
  minimum to solve for. Each was tuned with four tries.
scope: Training can absorb a difference between the steps, so this does not show that the blur solves the subproblem.
control:
  arms: {solve: {method: initial}}
  verdict: refuted
requires: [fidelity]
only: [full]
timeout: 1200
