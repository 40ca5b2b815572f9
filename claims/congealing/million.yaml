title: One run aligns a million images, with flat memory
statement: >-
  A single run aligns 1,000,000 affine warps of real threes to a mean true error under one pixel, while its
  resident memory grows by under 64 MB.
concerns: [million]
only: [full]
check: congealing.streaming:stream
with: {images: 1000000, steps: 2000}
exclusive: true
seeds: 1
over: every
holds_if:
  - error < 1
  - growth_mb < 64
show: [aligned, before, error, over_a_pixel, peak_mb, seconds]
rationale: >-
  The images would take 6,400 MB, and 64 MB is a hundredth of that. The review assumes that infiMNIST has true
  warps, but it adds changes of intensity, so we use affine warps. The control keeps every image.
scope: >-
  One run, which shows that it can be done and not how often. The networks train on the first 64,000 images, and
  then align all of them. The images are warps of 1,010 digits.
control:
  with: {images: 40000, steps: 200, hoard: true}
  verdict: refuted
requires: [fidelity]
timeout: 3600
