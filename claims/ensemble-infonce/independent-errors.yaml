title: With independent errors, the mean's squared error falls as 1/M
by: testers
statement: If $M$ aligned members err independently, the squared angle from their Karcher mean to the truth falls as $1/M$.
check: ensemble_infonce.averaging:noisy_members
with: {correlation: 0}
sweep: {members: [1, 2, 4, 8, 16]}
seeds: 5
holds_if: -1.05 < slope(log(squared_error), log(members)) < -0.95
rationale: The law is exact only on a flat space, so the exponent may be off by 0.05. The control's errors are correlated.
scope: Small Gaussian errors and perfect maps. This is a mechanism for a gain, not a measurement of real encoders.
control:
  with: {correlation: 0.5}
  verdict: refuted
