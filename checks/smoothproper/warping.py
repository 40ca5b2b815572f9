"""Resampling. Images are (batch, channels, H, W); a flow is (batch, 2, H, W), x then y, in pixels.

A flow f registers a pair when moving(x + f(x)) = fixed(x). Pixel centres lie on whole numbers.
"""

from torch import Tensor
from torch.nn import functional

from checks.common.pixels import lattice, read


def warp(images: Tensor, flow: Tensor) -> Tensor:
    """Return images(x + flow(x))."""
    return read(images, lattice((flow.shape[2], flow.shape[3]), flow) + flow.permute(0, 2, 3, 1))


def resize(images: Tensor, size: int) -> Tensor:
    """Resample square images to size x size, with anti-aliasing when they shrink."""
    return functional.interpolate(images, size=size, mode="bilinear", antialias=size < images.shape[-1])


def resize_flow(flow: Tensor, size: int) -> Tensor:
    """Resample a square flow, and express it in the new pixels."""
    return resize(flow * (size / flow.shape[-1]), size)
