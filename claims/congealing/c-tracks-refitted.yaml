title: An auto-encoder that adapts to the misalignment does not hide it
statement: >-
  When the aligned stack is jittered by 0, 0.5, 1, 2 and 4 pixels, and a fresh auto-encoder is fitted to each,
  $C$ still rises at every rung.
concerns: [proxy]
check: congealing.proxy:ladder
with: {refit: true}
seeds: 4
holds_if: least_rise > 0
show: [total_rise]
rationale: The rule and control of `c-tracks-frozen`.
scope: Our auto-encoder is small and briefly trained. One with more capacity could adapt further.
control:
  with: {jitters: [0, 4, 0.5]}
  verdict: refuted
requires: [fidelity]
profiles:
  full: {seeds: 6}
