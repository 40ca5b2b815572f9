format: 1
title: An invented paper
source: Nowhere
summary: The gain is real.
pictures: [gain]
implementation: [The noise is normal.]
concerns:
  gain: {where: Table 1, weight: major, reviewer: Reviewer 1, text: The gain may be noise.}
  wording: {weight: minor, text: The title overstates., untestable: A matter of wording.}
