"""Resampling. Images are (batch, channels, H, W); a flow is (batch, 2, H, W), x then y, in pixels.

A flow f registers a pair when moving(x + f(x)) = fixed(x). Pixel centres lie on whole numbers.
"""

import torch
from torch import Tensor
from torch.nn import functional


def pixel_grid(height: int, width: int, device: torch.device | str = "cpu") -> Tensor:
    """Return the (x, y) of every pixel, as (H, W, 2)."""
    rows, columns = torch.arange(height, device=device), torch.arange(width, device=device)
    return torch.stack(torch.meshgrid(columns, rows, indexing="xy"), -1).float()


def sample(images: Tensor, points: Tensor) -> Tensor:
    """Read images at points (batch, h, w, 2) bilinearly, repeating the border; returns (batch, c, h, w)."""
    size = points.new_tensor([images.shape[-1], images.shape[-2]])
    grid = (2 * points + 1) / size - 1
    return functional.grid_sample(images, grid, padding_mode="border", align_corners=False)


def warp(images: Tensor, flow: Tensor) -> Tensor:
    """Return images(x + flow(x))."""
    return sample(images, pixel_grid(flow.shape[2], flow.shape[3], flow.device) + flow.permute(0, 2, 3, 1))


def resize(images: Tensor, size: int) -> Tensor:
    """Resample square images to size x size, with anti-aliasing when they shrink."""
    return functional.interpolate(images, size=size, mode="bilinear", antialias=size < images.shape[-1])


def resize_flow(flow: Tensor, size: int) -> Tensor:
    """Resample a square flow, and express it in the new pixels."""
    return resize(flow * (size / flow.shape[-1]), size)


def gaussian(images: Tensor, sigma: float) -> Tensor:
    """Blur each image by a Gaussian, cut at three sigma and renormalised at the border."""
    for _ in range(2):
        index = torch.arange(images.shape[-1], device=images.device)
        distance = (index[:, None] - index).abs() / sigma
        weights = (-(distance.clamp(max=4) ** 2) / 2).exp() * (distance <= 3)
        images = (images @ (weights / weights.sum(0)).to(images)).transpose(-1, -2)
    return images
