"""The convolutional decoder."""

import torch
from torch import Tensor, nn

from checks.equivariance.method.design import WIDTH, Design
from checks.equivariance.method.layers import stack
from checks.equivariance.method.positional import positional_encodings
from checks.equivariance.method.rendering import render

DILATIONS = (1, 2)
_HEIGHT = 3.0  # Of a rendered peak, so that it is not lost among the encodings at the start.


class Decoder(nn.Module):
    """From keypoints (n, keypoints, 2) to logits (n, 3, height, width)."""

    def __init__(self, design: Design, size: tuple[int, int], *, periodic: bool = False) -> None:
        super().__init__()
        self.design, self.size, self.periodic = design, size, periodic
        self.encodings = positional_encodings(design.positional, size)
        widths = [design.keypoints + self.encodings.shape[1], WIDTH, WIDTH]
        self.layers = nn.Sequential(stack(widths, DILATIONS, periodic=periodic), nn.Conv2d(WIDTH, 3, 1))

    def forward(self, points: Tensor) -> Tensor:
        peaks = render(
            points, self.size, sigma=self.design.sigma, shape=self.design.shape, periodic=self.periodic
        )
        inputs = torch.cat([_HEIGHT * peaks, self.encodings.expand(len(points), -1, -1, -1)], dim=1)
        return self.layers(inputs.contiguous(memory_format=torch.channels_last))
