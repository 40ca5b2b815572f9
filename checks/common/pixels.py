"""Images addressed in pixels: a point is (x, y), and pixel centres lie on whole numbers."""

import torch
from torch import Tensor
from torch.nn import functional


def lattice(size: tuple[int, int], like: Tensor | None = None) -> Tensor:
    """The (x, y) of each pixel: (height, width, 2), with the device and dtype of `like` or the defaults."""
    y, x = (torch.arange(n).to(torch.empty(0) if like is None else like) for n in size)
    return torch.stack(torch.meshgrid(x, y, indexing="xy"), dim=-1)


def read(images: Tensor, points: Tensor) -> Tensor:
    """Read images (n, c, H, W) bilinearly, repeating the border.

    Shapes: points (n, h, w, 2), or (h, w, 2) for all images alike; returns (n, c, h, w).
    """
    grid = 2 * points / (points.new_tensor(images.shape[:-3:-1]) - 1) - 1
    return functional.grid_sample(
        images, grid.expand(len(images), -1, -1, -1), padding_mode="border", align_corners=True
    )


def gaussian(images: Tensor, sigma: float, *, reach: int = 4) -> Tensor:
    """Blur the last two axes by a Gaussian that is cut at `reach` sigma and renormalised at the border."""
    if sigma == 0:
        return images
    kernels = {}
    for size in set(images.shape[-2:]):
        position = torch.arange(size, dtype=images.dtype, device=images.device)
        distance = (position[:, None] - position).abs() / sigma
        # Cutting the tails keeps denormal numbers, which are very slow, out of the products.
        kernel = torch.exp(-0.5 * distance.clamp(max=reach + 1) ** 2) * (distance <= reach)
        kernels[size] = kernel / kernel.sum(dim=1, keepdim=True)
    return kernels[images.shape[-2]] @ images @ kernels[images.shape[-1]].T
