format: 1
title: RASL's 140 face crops and 100 occluded dummy heads
credit: Peng et al.
licence: none stated
instructions: >-
  From `data/` in the repository github.com/welch/rasl, copy `Al_Gore` to `talk` and `Dummy_59_59` to `dummy`.
contains: [talk/*.bmp, dummy/*.bmp]
