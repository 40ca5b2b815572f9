"""The unsupervised loss: local correlation plus lambda times diffusion."""

import torch
from torch import Tensor

from checks.smoothproper.smoothing import blur
from checks.smoothproper.warping import warp


def local_correlation(first: Tensor, second: Tensor, *, sigma: float = 2.5, floor: float = 0.05) -> Tensor:
    """Return the mean normalised cross-correlation in Gaussian windows of two (batch, 1, H, W) images.

    `floor` is added to each variance, so that windows which hold only noise count for little.
    """
    products = torch.cat([first, second, first * first, second * second, first * second], 1)
    means = blur(products.flatten(0, 1)[..., None], sigma=sigma).unflatten(0, products.shape[:2])
    a, b, aa, bb, ab = means.unbind(1)
    return ((ab - a * b) * ((aa - a * a + floor) * (bb - b * b + floor)).rsqrt()).mean()


def diffusion(flow: Tensor) -> Tensor:
    """Return the mean of |grad flow|^2 over the pixels of a (batch, 2, H, W) flow."""
    return 2 * (flow.diff(dim=2).square().mean() + flow.diff(dim=3).square().mean())


def pyramid_loss(fixed: list[Tensor], moving: list[Tensor], flows: list[Tensor], smoothness: float) -> Tensor:
    """Average the loss over the levels of a pyramid."""
    losses = [
        smoothness * diffusion(flow) - local_correlation(target, warp(source, flow))
        for target, source, flow in zip(fixed, moving, flows, strict=True)
    ]
    return torch.stack(losses).mean()
