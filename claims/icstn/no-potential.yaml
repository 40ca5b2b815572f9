title: The learned update field is not a gradient
by: reviewer
statement: >-
  The Jacobian of $p \mapsto p_{\text{next}} - p$ has an antisymmetric part above 5% of its norm, and
  eigenvalues whose imaginary parts are above 5% of the largest modulus.
concerns: [classical]
check: icstn.descent:potential
with: {field: learned}
seeds: 5
holds_if: [asymmetry > 0.05, rotation > 0.05]
rationale: >-
  A gradient has a symmetric Jacobian, and a gradient times a fixed positive-definite matrix has real
  eigenvalues. The margin is far above the error of the differences. The control is the gradient of the
  photometric error.
scope: >-
  Medians over 64 starts. A gradient under a metric that varies with $p$ is not excluded, and a field need not
  be a gradient to converge.
control:
  with: {field: photometric}
  seeds: 4
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    seeds: 8
    assumptions:
      order: [left, right]
      sigma: [4.5, 7.0]
