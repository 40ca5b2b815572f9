title: Taking q = p in place of the closed form leaves TRE unchanged
statement: A network trained with the step $q = p$ is within 20% of the TRE of one trained with the closed form.
concerns: [q-variants]
check: smoothproper.measure.accuracy:registration
for_each: {scene: [fundus, trees]}
arms:
  exact: {method: layer}
  copy: {method: copy}
seeds: 6
holds_if: -0.18 < log(copy.tre) - log(exact.tre) < 0.18
show: [exact.tre, copy.tre]
rationale: >-
  Twenty per cent, or 0.18 in logarithms, is half the paper's gain over its best rival. The authors do not say
  this, but it counts for them: their accuracy would then not hang on how Eq. 7 was coded. The control puts no
  registration in one arm.
scope: Support also means that the feedback from $v$ to $q$ is worth less than 20% here.
control:
  arms: {copy: {method: initial}}
  verdict: refuted
requires: [fidelity]
only: [full]
