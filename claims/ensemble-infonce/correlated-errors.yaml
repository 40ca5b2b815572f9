title: With correlated errors, more members help much less
by: testers
statement: >-
  If the members' errors have variance $\sigma^2$ and correlation $\rho = 0.5$, the mean's squared error is
  $\sigma^2 (\rho + (1 - \rho)/M)$ to within 5%, and so falls more slowly than $1/\sqrt{M}$.
check: ensemble_infonce.averaging:noisy_members
with: {correlation: 0.5}
sweep: {members: [1, 2, 4, 8, 16]}
seeds: 5
holds_if:
  - slope(log(squared_error), log(members)) > -0.5
  - 0.95 * predicted < squared_error < 1.05 * predicted
rationale: The formula is exact only on a flat space, hence the 5%. The control's errors are independent.
scope: Small Gaussian errors and perfect maps. We do not estimate $\rho$ for real encoders, whose truth is unknown.
control:
  with: {correlation: 0}
  verdict: refuted
