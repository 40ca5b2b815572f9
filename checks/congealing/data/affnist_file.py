"""A reader for affNIST's published `.mat` files. Tested on a file in their layout; untried on a real one."""

from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from scipy.io import loadmat
from torch import Tensor

from checks.congealing.frame import SIZE


class AffNist(NamedTuple):
    """Images (n, 1, 40, 40) in [0, 1] and their labels (n,)."""

    images: Tensor
    labels: Tensor


def read_affnist(path: Path) -> AffNist:
    """Read one batch. Its recorded transforms are left out, since we could not confirm their convention."""
    try:
        record = loadmat(path, variable_names=["affNISTdata"])["affNISTdata"][0, 0]
        pixels, labels = np.asarray(record["image"]), np.asarray(record["label_int"]).ravel()
    # SciPy raises many kinds of error for a damaged file.
    except Exception as error:
        raise ValueError(
            f"{path}: cannot read `image` and `label_int` from a MATLAB struct `affNISTdata` ({error})"
        ) from error
    if pixels.shape != (SIZE**2, len(labels)):
        raise ValueError(f"{path}: `image` should be {SIZE**2} x {len(labels)}, but is {pixels.shape}")
    images = torch.from_numpy(pixels.T.astype(np.float32)).reshape(-1, 1, SIZE, SIZE) / 255
    return AffNist(images, torch.from_numpy(labels.astype(np.int64)))
