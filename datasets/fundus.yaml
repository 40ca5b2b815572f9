format: 1
title: A fundus photograph of a normal left eye, 1411 × 1411, as scikit-image ships it
credit: Mikael Häggström, "Medical gallery of Mikael Häggström 2014", WikiJournal of Medicine 1 (2)
licence: CC0 1.0
files:
  image:
    path: retina.jpg
    sha256: 38a07f36f27f095e818aea7b96d34202c05176d30253c66733f2e00379e9e0e6
