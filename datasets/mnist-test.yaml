format: 1
title: The 10,000 MNIST test digits
credit: Yann LeCun, Corinna Cortes and Christopher J. C. Burges
licence: CC BY-SA 3.0
files:
  images:
    path: t10k-images-idx3-ubyte.gz
    sha256: 1a1a05eab793c14bb050b398624a11b0ffd1a2953baed553b1b9bd079e2a20be
  labels:
    path: t10k-labels-idx1-ubyte.gz
    sha256: b91679a0acfe4ba0e50a2437a903084cba1f5f92592b016a25a7dfd00455798b
