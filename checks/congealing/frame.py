"""The common frame, in which a stack is compared.

The frame is the central 40 x 40 pixels of a square image. Digits fill it exactly; faces have a margin around
it, so that a warp can reach outside the box. Every warp in this package is in the frame's units.
"""

import torch
from torch import Tensor

from checks.common.warps import sample

SIZE = 40
PIXELS_PER_UNIT = (SIZE - 1) / 2


def view(images: Tensor, warps: Tensor, size: int = SIZE) -> Tensor:
    """Each image under its warp, I o p in the paper, at `size` samples across the frame.

    Shapes: images (n, 1, s, s), warps (n, 3, 3); returns (n, 1, size, size).
    """
    share = (SIZE - 1) / (images.shape[-1] - 1)
    return sample(images, warps.new_tensor([[share], [share], [1.0]]) * warps, (size, size))


def unmoved(images: Tensor) -> Tensor:
    """The identity warp for each image: (n, 3, 3)."""
    return torch.eye(3, dtype=images.dtype, device=images.device).repeat(len(images), 1, 1)


def zoomed(warps: Tensor, factor: float) -> Tensor:
    """Warps (n, 3, 3) that show the same, `factor` times as large about the frame's centre."""
    return warps * warps.new_tensor([1 / factor, 1 / factor, 1])
