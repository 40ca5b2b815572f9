title: A variable of any kind adds up to under zero
check: inequality
with:
  vars:
    p: {kind: positive}
    k: {kind: integer, range: [1, 3]}
    S: {shape: [2, 2], kind: symmetric}
    A: {shape: [2, 2], kind: spd}
    Q: {shape: [2, 2], kind: orthogonal}
    q: {shape: [2], kind: simplex}
    u: {shape: [2], kind: unit}
  let: {total: "p + k + S[0, 0]**2 + trace(A) + sum(Q**2) + sum(q) + u @ u"}
  holds: total <= 0
  at: {p: 1}
only: [full]
