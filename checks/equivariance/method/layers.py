"""Stride-1 convolutions on a plane, or on a cylinder whose x axis is an angle."""

from collections.abc import Sequence
from itertools import pairwise

import torch
from torch import Tensor, nn


class Convolution(nn.Conv2d):
    """A 3 x 3 convolution that keeps the size. It pads with zeros, except along x if `periodic`."""

    def __init__(self, inputs: int, outputs: int, *, periodic: bool = False, dilation: int = 1) -> None:
        super().__init__(
            inputs, outputs, 3, padding=(dilation, 0 if periodic else dilation), dilation=dilation
        )
        self.wrap = dilation if periodic else 0
        nn.init.kaiming_normal_(self.weight)

    def forward(self, maps: Tensor) -> Tensor:
        if self.wrap:
            maps = torch.cat([maps[..., -self.wrap :], maps, maps[..., : self.wrap]], dim=-1)
        return super().forward(maps)


def stack(widths: Sequence[int], dilations: Sequence[int], *, periodic: bool = False) -> nn.Sequential:
    """Convolutions with a leaky ReLU after each. The receptive field is 1 + 2 sum(dilations) cells wide."""
    layers: list[nn.Module] = []
    for (inputs, outputs), dilation in zip(pairwise(widths), dilations, strict=True):
        layers += [Convolution(inputs, outputs, periodic=periodic, dilation=dilation), nn.LeakyReLU(0.1)]
    return nn.Sequential(*layers)
