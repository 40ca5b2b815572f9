title: Without labels, our model finds the positions of two objects
by: testers
statement: >-
  In an unseen video the latents are within a pixel of the true positions, up to a permutation and a constant
  shift, and that shift lies within the receptive field.
check: equivariance.tracking:positions
seeds: 9
over: median
holds_if: [error < 1, shift < 5.5]
show: [single_start, residual, diverged]
rationale: >-
  A keypoint that ignores its object is about six pixels off, and an object is six pixels wide. The encoder
  sees 2 pixels each way, and an object's canvas reaches 3.5, so a shift of over 5.5 would lose sight of it.
  Training has two outcomes, found or lost, so all such claims take the median over seeds. The control is the
  background alone, whose keypoints never move.
scope: >-
  This checks our implementation, with its aids to training, and not Theorem 1, whose wording we have not
  seen. Each seed takes the best of three starts by training loss; `single_start` is the share of the three
  that succeed.
control:
  with: {model: background}
  verdict: refuted
profiles:
  full:
    assumptions:
      positional: [learned, fourier]
      sigma: [1.5, 1.0]
      spare: [10, 0]
