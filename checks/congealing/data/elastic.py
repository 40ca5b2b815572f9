"""Elastic deformation in infiMNIST's manner."""

import torch
from torch import Tensor

from checks.common.pixels import gaussian

SMOOTHNESS = 4.0
TANGENT_BLUR = 0.9


def random_fields(
    count: int, size: int, generator: torch.Generator, smoothness: float = SMOOTHNESS
) -> Tensor:
    """Noise smoothed over `smoothness` pixels, with a root mean square of one: (count, 2, size, size)."""
    fields = gaussian(torch.randn(count, 2, size, size, generator=generator), smoothness)
    return fields / fields.square().mean(dim=(2, 3), keepdim=True).sqrt()


def deform(images: Tensor, fields: Tensor) -> Tensor:
    """clip(x + F_x T_x + F_y T_y), with T the smoothed image's derivatives and F in pixels.

    As in infiMNIST, this adds a first-order change of intensity and resamples nothing.
    Shapes: images (n, 1, s, s), fields (n, 2, s, s).
    """
    down, across = torch.gradient(gaussian(images, TANGENT_BLUR), dim=(2, 3))
    return (images + fields[:, :1] * across + fields[:, 1:] * down).clamp(0, 1)
