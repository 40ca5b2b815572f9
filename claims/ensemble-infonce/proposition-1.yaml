title: Proposition 1 follows at once from its assumption
by: reviewer
statement: If $f_1 = R_1 z$ and $f_2 = R_2 z$ with orthogonal $R_1$ and $R_2$, then $f_1 = R_1 R_2^\top f_2$.
concerns: [theory]
check: identity
with:
  vars:
    z: {shape: [4], kind: unit}
    R1: {shape: [4, 4], kind: orthogonal}
    R2: {shape: [4, 4], kind: orthogonal}
  let: {f1: R1 @ z, f2: R2 @ z}
  left: f1
  right: R1 @ R2.T @ f2
rationale: The control composes the two maps the wrong way round.
scope: >-
  The proposition is correct. We know it from the review. Whether real encoders meet its assumption is the
  subject of `proposition-1-trained`.
control:
  with: {right: R2 @ R1.T @ f2}
  verdict: refuted
