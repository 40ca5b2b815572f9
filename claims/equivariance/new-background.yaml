title: A trained model does not carry over to a new background
by: reviewer
statement: >-
  With the same objects before another photograph, the decoded frames are further from the truth than that
  photograph alone.
concerns: [one-video, generalisation]
check: equivariance.tracking:positions
with: {tested: {photo: coffee}}
seeds: 9
over: median
holds_if: residual > 1
show: [error]
rationale: >-
  At 1, a model does no better than painting no object. The control keeps the background of training.
scope: It concerns reconstruction. `new-background-tracking` asks about the encoder alone.
control:
  with: {tested: null}
  verdict: refuted
requires: [fidelity]
profiles:
  full:
    assumptions:
      positional: [learned, fourier]
      sigma: [1.5, 1.0]
      spare: [10, 0]
