title: Under exact alignment the ensemble is one encoder, so the theory predicts no gain
by: reviewer
statement: If $f_m = R_m z$ for every member, the Karcher mean of the aligned embeddings is the anchor's embedding.
concerns: [theory]
check: ensemble_infonce.averaging:exact_alignment
with: {members: 5, dimension: 8}
seeds: 20
over: every
holds_if: largest_degrees < 1e-6
rationale: >-
  The margin allows for rounding only. The maps are fitted, not given, and each seed tries 2,000 points. The
  control's members are noisy.
scope: >-
  Proposition 2 is correct, and we know it from the review. `independent-errors` and `correlated-errors` show
  where a gain can come from.
control:
  with: {noise: 0.1}
  seeds: 3
  verdict: refuted
