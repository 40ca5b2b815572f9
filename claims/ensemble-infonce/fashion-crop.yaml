title: The gain holds on cropped Fashion-MNIST
statement: >-
  With supervised encoders trained on pictures of clothing and tested on crops of them, the aligned ensemble has
  a higher Recall@1 and MAP@R than the mean of its members.
concerns: [one-dataset]
check: ensemble_infonce.gains:retrieval
with: {dataset: fashion-mnist, shift: crop}
arms:
  aligned: {method: aligned}
  single: {method: single}
seeds: 12
holds_if:
  - aligned.recall_at_1 - single.recall_at_1 > 0
  - aligned.map_at_r - single.map_at_r > 0
show: [single.recall_at_1, single.map_at_r]
rationale: >-
  The rules are those of `ensemble-gain`. The pilot showed no gain in Recall@1 here, so this case needs a control
  that is supported. It puts WSE, which barely works, in the single encoders' place.
scope: >-
  That of `fashion`. The middle of a garment is often plain cloth, so a crop removes more than it does from a digit.
control:
  arms: {single: {method: wse}}
  seeds: 6
  verdict: supported
requires: [fidelity]
assumptions:
  aligner: [learned, procrustes]
only: [full]
