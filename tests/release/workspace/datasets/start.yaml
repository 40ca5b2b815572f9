format: 1
title: One number
credit: Made for this test
licence: CC0
files:
  number:
    path: number.txt
    sha256: 6b86b273ff34fce19d6b804eff5a3f5747ada4eaa22f1d49c01e52ddb7875b4b
    url: https://example.org/number.txt
