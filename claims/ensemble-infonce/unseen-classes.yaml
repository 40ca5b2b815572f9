title: The gain holds on digit classes unseen in training
statement: >-
  With encoders and maps fitted on five digit classes and tested on the other five, the aligned ensemble has a
  higher Recall@1 and MAP@R than the mean of its members. By the review's account, the paper claims its gain for
  out-of-distribution data in general.
concerns: [unseen-classes]
check: ensemble_infonce.gains:retrieval
with: {unseen: true}
for_each: {shift: [clean, colour, crop]}
arms:
  aligned: {method: aligned}
  single: {method: single}
  joined: {method: concatenated}
seeds: 12
holds_if:
  - aligned.recall_at_1 - single.recall_at_1 > 0
  - aligned.map_at_r - single.map_at_r > 0
show:
  - single.recall_at_1
  - single.map_at_r
  - joined.recall_at_1 - single.recall_at_1
  - joined.map_at_r - single.map_at_r
rationale: >-
  The rules are those of `ensemble-gain`. Each seed draws its own five classes. The concatenation, `joined`, shows
  whether the members hold anything for an ensemble to gain. The control puts WSE, which barely works, in the single
  encoders' place.
scope: >-
  The paper does not try this. Supervised encoders; with five classes, chance is 0.2. Five clusters do not span 8
  dimensions, so the training images pin the maps down less than ten classes do.
control:
  arms: {single: {method: wse}}
  seeds: 8
  verdict: supported
requires: [fidelity]
assumptions:
  aligner: [learned, procrustes]
only: [full]
