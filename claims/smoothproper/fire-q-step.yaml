title: On FIRE, taking q = p in place of the closed form leaves TRE unchanged
statement: On the FIRE pairs that are present, the networks trained with the two q steps are within 20% in TRE.
concerns: [q-variants]
check: smoothproper.measure.real_pairs:fire_pairs
arms:
  exact: {method: layer}
  copy: {method: copy}
seeds: 5
holds_if: -0.18 < log(copy.kept) - log(exact.kept) < 0.18
show: [exact.tre, copy.tre]
rationale: This is `q-step-copy` on real pairs, as the review asks. The control reverses one network's flow.
scope: As for `fire-refinement`, the accepted verdict rests on the pair S10 alone, and on networks that never saw FIRE.
control:
  arms: {copy: {method: layer, gain: -1.0}}
  verdict: refuted
requires: [fidelity]
only: [full]
timeout: 7200
