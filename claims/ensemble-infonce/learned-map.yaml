title: The learned maps are nearly orthogonal, and as good as Procrustes
by: testers
statement: >-
  On held-out digits the maps from Eq. 2 leave at most a tenth more error than the closed-form orthogonal
  ones, and their singular values lie within 0.1 of 1, in root mean square.
check: ensemble_infonce.maps:quality
arms:
  learned: {aligner: learned}
  procrustes: {aligner: procrustes}
seeds: 6
holds_if:
  - learned.error_degrees < 1.1 * procrustes.error_degrees
  - learned.stretch < 0.1
show: [learned.error_degrees, procrustes.error_degrees]
rationale: A tenth is small beside the rise in error under most shifts. The control's maps are random.
scope: The optimiser and $\lambda$ are our guesses. Support also means that Procrustes could replace the descent.
control:
  arms: {learned: {aligner: random}}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      penalty: [0.1, 0.5]
      start: [random, identity]
      objective: [supervised, unsupervised]
