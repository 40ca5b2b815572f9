title: Descent from the identity finds a planted map, even a reflection
by: testers
statement: >-
  When the encoders are noisy orthogonal copies of each other, the maps from Eq. 2 leave at most a tenth more
  error than Procrustes, and their singular values lie within 0.1 of 1, in root mean square.
check: ensemble_infonce.maps:quality
with: {start: identity}
for_each: {encoders: [rotation, reflection]}
arms:
  learned: {aligner: learned}
  procrustes: {aligner: procrustes}
seeds: 6
holds_if:
  - learned.error_degrees < 1.1 * procrustes.error_degrees
  - learned.stretch < 0.1
show: [learned.error_degrees, procrustes.error_degrees]
rationale: >-
  The margins and the control are those of `learned-map`. To reach a reflection from the identity, a map must
  pass through a singular matrix, where the penalty is at least $\lambda$. So $\lambda$ is varied.
scope: Synthetic embeddings that fill the sphere in 8 dimensions. We do not know the paper's $\lambda$ or its start.
control:
  arms: {learned: {aligner: random}}
  seeds: 4
  verdict: refuted
assumptions:
  penalty: [0.1, 0.5]
only: [full]
