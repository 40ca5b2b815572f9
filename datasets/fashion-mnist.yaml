format: 1
title: Fashion-MNIST, 70,000 pictures of clothing
credit: Han Xiao, Kashif Rasul and Roland Vollgraf (arXiv 1708.07747); copyright 2017 Zalando SE
licence: MIT
instructions: On Debian, `apt-get install dataset-fashion-mnist` and add `/usr/share/datasets` to CLAIMTEST_DATA.
# The checksums are those of the gunzipped files of Debian's package. The addresses, from the data set's
# README, are untried.
files:
  train_images:
    path: train-images-idx3-ubyte.gz
    sha256: c59f468a2f672dc815687fe0f83887768d799fd8a3f3276145d20f83aa44d888
    url: http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/train-images-idx3-ubyte.gz
  train_labels:
    path: train-labels-idx1-ubyte.gz
    sha256: bad3541b69d912435c50bb6ba87bec294ff4f6a2e1246121d8633921760443d9
    url: http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/train-labels-idx1-ubyte.gz
  test_images:
    path: t10k-images-idx3-ubyte.gz
    sha256: 5b4141f0afbad91edebe8549f8fcffe087ea10ca49f1dbef5c9a5cd8815ce37b
    url: http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/t10k-images-idx3-ubyte.gz
  test_labels:
    path: t10k-labels-idx1-ubyte.gz
    sha256: 0402a96d92fd2663957122ceb108a494c5af83dab82d92729df917d7dec38c34
    url: http://fashion-mnist.s3-website.eu-central-1.amazonaws.com/t10k-labels-idx1-ubyte.gz
