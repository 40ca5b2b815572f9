"""The keypoint CNN of Jakab et al. (2018), scaled down: two frames, a strided encoder, an upsampling decoder."""

import torch
from torch import Tensor, nn

from checks.equivariance.method.design import WIDTH, Design
from checks.equivariance.method.encoder import Head
from checks.equivariance.method.network import AutoEncoder
from checks.equivariance.method.rendering import render
from checks.equivariance.method.softargmax import centroid

STRIDE = 2


def _block(inputs: int, outputs: int, stride: int = 1) -> nn.Sequential:
    return nn.Sequential(nn.Conv2d(inputs, outputs, 3, stride, 1), nn.BatchNorm2d(outputs), nn.ReLU())


def _features() -> nn.Sequential:
    return nn.Sequential(_block(3, WIDTH), _block(WIDTH, 2 * WIDTH, STRIDE))


class KeypointCNN(AutoEncoder):
    """The target frame gives only keypoints, and another frame the appearance. It has no positional encodings."""

    def __init__(self, design: Design, frames: Tensor, periodic: bool) -> None:
        super().__init__(frames)
        self.sigma = design.sigma
        self.encoder = nn.Sequential(_features(), Head(2 * WIDTH, design.keypoints))
        self.appearance = _features()
        self.decoder = nn.Sequential(
            _block(2 * WIDTH + design.keypoints, 2 * WIDTH),
            nn.Upsample(frames.shape[-2:], mode="bilinear"),
            _block(2 * WIDTH, WIDTH),
            nn.Conv2d(WIDTH, 3, 1),
        )

    def encode(self, frames: Tensor) -> Tensor:
        maps = self.encoder(self.standardise(frames)).contiguous()
        # Each axis has its own softmax, over logits pooled along the other. Pooling by the root of the count
        # keeps their spread, where the original's mean needs a long training to regain it.
        across, down = (maps.sum(axis) / maps.shape[axis] ** 0.5 for axis in (-2, -1))
        return STRIDE * centroid(down.softmax(-1).unsqueeze(-1) * across.softmax(-1).unsqueeze(-2))

    def decode(self, latents: Tensor, others: Tensor) -> Tensor:
        features = self.appearance(self.standardise(others))
        size = (features.shape[-2], features.shape[-1])
        peaks = 3 * render(latents / STRIDE, size, sigma=self.sigma * 1.5 / STRIDE)
        return self.decoder(torch.cat([peaks, features], dim=1).contiguous(memory_format=torch.channels_last))
