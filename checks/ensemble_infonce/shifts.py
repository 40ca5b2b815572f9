"""The distribution shifts. Each draws its own parameters for each image, and vanishes at severity 0.

Shapes: grey images (n, 1, h, w) in [0, 1]; a shift returns (n, 1, h, w) or, in colour, (n, 3, h, w).
"""

import math

import torch
from torch import Generator, Tensor
from torch.nn import functional


def rotate(images: Tensor, angles: Tensor) -> Tensor:
    """Turn each image about its centre, anticlockwise, by its angle in radians."""
    return _resample(images, angles.cos(), angles.sin())


def zoom(images: Tensor, sides: Tensor) -> Tensor:
    """Enlarge to full size the central square whose side is this fraction of the image's."""
    return _resample(images, sides, torch.zeros_like(sides))


def _resample(images: Tensor, a: Tensor, b: Tensor) -> Tensor:
    """Read each image bilinearly at (a x - b y, b x + a y), with black outside it."""
    zero = torch.zeros_like(a)
    matrices = torch.stack([a, -b, zero, b, a, zero], dim=1).view(-1, 2, 3)
    grid = functional.affine_grid(matrices, list(images.shape), align_corners=False)
    return functional.grid_sample(images, grid, align_corners=False)


def clean(images: Tensor, severity: float, generator: Generator) -> Tensor:
    """Leave the images as they are."""
    return images


def colour(images: Tensor, severity: float, generator: Generator) -> Tensor:
    """Tint the ink, each channel uniform on [1 - severity, 1]. The background stays black."""
    return images * (1 - severity * torch.rand(len(images), 3, 1, 1, generator=generator))


def backdrop(images: Tensor, severity: float, generator: Generator) -> Tensor:
    """Colour the background too: its channels are uniform on [0, s/2], the ink's on [1 - s/2, 1]."""
    ink, paper = severity / 2 * torch.rand(2, len(images), 3, 1, 1, generator=generator)
    return images * (1 - ink) + (1 - images) * paper


def crop(images: Tensor, severity: float, generator: Generator) -> Tensor:
    """Enlarge a central square whose side is uniform on [1 - 0.75 severity, 1] of the image's."""
    return zoom(images, 1 - 0.75 * severity * torch.rand(len(images), generator=generator))


def rotation(images: Tensor, severity: float, generator: Generator) -> Tensor:
    """Turn by an angle uniform within 60 severity degrees either way."""
    limit = math.radians(60) * severity
    return rotate(images, limit * (2 * torch.rand(len(images), generator=generator) - 1))


def noise(images: Tensor, severity: float, generator: Generator) -> Tensor:
    """Add Gaussian noise of standard deviation severity / 2 to each pixel, and clip to [0, 1]."""
    return (images + severity / 2 * torch.randn(images.shape, generator=generator)).clamp(0, 1)


SHIFTS = {shift.__name__: shift for shift in (clean, colour, backdrop, crop, rotation, noise)}
