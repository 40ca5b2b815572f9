title: One conditional network matches networks trained for each λ
statement: >-
  A network trained on random $\lambda$, which reaches it only through the basis, is at most 20% worse in TRE than
  one trained for the $\lambda$ at which it is run.
concerns: [conditioning]
check: smoothproper.measure.accuracy:registration
for_each: {scene: [fundus, trees]}
with: {method: layer}
sweep: {smoothness: [0.33, 3.3]}
arms:
  conditional: {conditional: true}
  dedicated: {conditional: false}
seeds: 4
holds_if: log(conditional.tre) - log(dedicated.tre) < 0.18
show:
  - slope(log(conditional.roughness), log(smoothness))
  - slope(log(dedicated.roughness), log(smoothness))
rationale: >-
  The margin and control are those of `q-step-copy`. The values are the tuned $\lambda$ and ten times it. The two
  slopes show whether $\lambda$ steers the conditional network as it does the dedicated ones.
scope: Two values of $\lambda$. TRE depends little on $\lambda$ here, which makes the claim easy to meet.
control:
  arms: {conditional: {method: initial}}
  verdict: refuted
requires: [fidelity]
only: [full]
