format: 1
title: An invented paper
source: Nowhere
summary: The gain is real.
pictures: [mean]
implementation: [The noise is uniform.]
concerns:
  gain: {where: Table 1, weight: major, reviewer: Reviewer 1, text: The gain may be noise., imported: "0a1b2c3d"}
  wording: {weight: minor, text: The title overstates., untestable: A matter of wording.}
  cost: {text: No cost is given.}
imported: ["0a1b2c3d"]
