"""The embedded MNIST digits as tensors."""

import torch
from torch import Tensor

from claimtest import Trial


def load_digits(trial: Trial) -> tuple[Tensor, Tensor]:
    """Return images (10000, 1, 28, 28) in [0, 1] and labels (10000,), both on the CPU."""
    data = trial.dataset("mnist-test")
    images = torch.from_numpy(data.idx("images")).unsqueeze(1).float() / 255
    return images, torch.from_numpy(data.idx("labels")).long()
