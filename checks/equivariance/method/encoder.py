"""The translation-equivariant encoder."""

from torch import Tensor, nn

from checks.equivariance.method.design import WIDTH
from checks.equivariance.method.layers import stack

DILATIONS = (1, 1)
REACH = sum(DILATIONS)  # Cells from the middle of the receptive field to its edge.


def encoder(keypoints: int, *, periodic: bool = False) -> nn.Sequential:
    """From frames (n, 3, height, width) to a map for each keypoint, (n, keypoints, height, width)."""
    return nn.Sequential(stack([3, WIDTH, WIDTH], DILATIONS, periodic=periodic), Head(WIDTH, keypoints))


class Head(nn.Sequential):
    """From features to logits: a 1 x 1 convolution, normalised and rectified.

    Rectifying lets a map start on an object whatever its sign. Once trained, the head is one fixed function
    of each cell, and so equivariant.
    """

    def __init__(self, width: int, keypoints: int) -> None:
        super().__init__(nn.Conv2d(width, keypoints, 1, bias=False), nn.BatchNorm2d(keypoints))

    def forward(self, features: Tensor) -> Tensor:
        return 2 * super().forward(features).abs()
