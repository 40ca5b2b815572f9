format: 1
title: A fixed-camera video of pedestrians, 795 frames
credit: The OpenCV project
licence: distributed as an OpenCV sample
instructions: Copy `vtest.avi` from OpenCV's `samples/data`, or from Debian's package `opencv-doc`.
files:
  video:
    path: vtest.avi
    sha256: 45cddc9490be69345cbdab64ca583be65987e864ca408038e648db99e10516cf
