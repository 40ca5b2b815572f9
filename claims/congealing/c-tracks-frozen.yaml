title: Under a frozen auto-encoder, C falls steadily as misalignment falls
statement: >-
  When the aligned stack is jittered by 0, 0.5, 1, 2 and 4 pixels, $C$ under the trained auto-encoder rises at
  every rung.
concerns: [proxy]
check: congealing.proxy:ladder
with: {refit: false}
seeds: 6
holds_if: least_rise > 0
show: [total_rise]
rationale: "`least_rise` is the smallest step in $\\log C$, so one step down fails. The control's rungs are out of order."
scope: The jitter turns and shifts. Shrinking lowers $C$, as `c-alone-shrinks` shows.
control:
  with: {jitters: [0, 4, 0.5]}
  verdict: refuted
requires: [fidelity]
profiles:
  full: {seeds: 10}
