format: 1
title: FIRE, pairs of fundus photographs with control points
credit: Hernandez-Matas et al.
licence: none stated
instructions: >-
  Unpack https://projects.ics.forth.gr/cvrl/fire/FIRE.7z (address untried; no checksum is known) so that the
  folder holds `Images` and `Ground Truth`.
contains: [Images/*.jpg, Ground Truth/control_points_*.txt]
