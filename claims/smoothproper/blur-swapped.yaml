title: Swapping the blur for the exact v step after training leaves TRE unchanged
statement: In a network trained with the blur, running the exact solve in its place changes TRE by less than 20%.
concerns: [blur-accuracy]
check: smoothproper.measure.accuracy:registration
for_each: {scene: [fundus, trees]}
with: {method: nonnegative}
arms:
  blur: {}
  solve: {swap: {v_step: solve}}
seeds: 4
holds_if: -0.18 < log(solve.tre) - log(blur.tre) < 0.18
show: [blur.tre, solve.tre]
rationale: >-
  This is the review's own falsifier, with the margin of `q-step-copy`. The solve takes $2\alpha\beta = \sigma^2$,
  which matches the blur at low frequencies. The control compares near-perfect flows on nearly the same pairs.
scope: >-
  The network has adapted to the blur, so a refutation shows that the two steps differ and not that the solve is
  worse; `blur-replaced` retrains. Both arms keep $q \ge 0$.
control:
  with: {method: oracle}
  arms: {solve: {displacement: 4.9}}
  verdict: supported
requires: [fidelity]
only: [full]
timeout: 1200
