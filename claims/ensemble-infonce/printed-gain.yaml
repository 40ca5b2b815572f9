title: A gain of 1.8 standard deviations leaves the question open
by: reviewer
statement: >-
  From 0.900 to 0.911 is 1.8 standard deviations of five single models. The gain's 95% interval excludes zero
  if the ensemble's score never varies, and includes zero if it varies as much as one model's. The printed
  numbers do not say which is nearer the truth.
concerns: [printed-gain]
check: ensemble_infonce.printed:gain_interval
with: {single: 0.900, ensemble: 0.911, deviations: 1.8, members: 5}
arms:
  steady: {ensemble_spread: 0}
  varying: {ensemble_spread: 1}
holds_if:
  - steady.low > 0
  - varying.low < 0
show: [steady.deviation]
rationale: >-
  These are Student intervals on four degrees of freedom. The two arms bracket what an ensemble's spread is
  likely to be. The control's gain is ten standard deviations, which is clear either way.
scope: >-
  All three numbers come from the review. We have not seen the paper's standard deviation, so we infer it and
  cannot check the 1.8 itself. The ensemble is built from those same five models, a dependence that these
  intervals ignore. `ensemble-gain` repeats whole ensembles instead.
control:
  with: {deviations: 10}
  verdict: refuted
