"""Positional encodings, from which the decoder paints the static background."""

import math

import torch
from torch import Tensor, nn

from checks.common.pixels import lattice


def positional_encodings(kind: str, size: tuple[int, int]) -> nn.Parameter:
    """(1, channels, height, width): three `learned` numbers a cell, twelve fixed `fourier` waves, or `none`."""
    if kind == "fourier":
        return nn.Parameter(_waves(size), requires_grad=False)
    return nn.Parameter(torch.zeros(1, {"learned": 3, "none": 0}[kind], *size))


def _waves(size: tuple[int, int]) -> Tensor:
    turns = lattice(size) / torch.tensor(size[::-1])
    phases = math.tau * torch.cat([cycles * turns for cycles in (1, 2, 4)], dim=-1).permute(2, 0, 1)
    return 0.5 * torch.cat([phases.sin(), phases.cos()]).unsqueeze(0)
