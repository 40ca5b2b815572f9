"""A small convolutional encoder from images to the unit sphere."""

import torch
from torch import Tensor, nn
from torch.nn import functional

Weights = dict[str, Tensor]


class Encoder(nn.Module):
    """Three strided convolutions with ReLU, a linear layer, and L2 normalisation.

    Shapes: images (n, 3, 28, 28), or (n, 1, 28, 28) for grey ones; returns (n, dimension).
    """

    def __init__(self, dimension: int) -> None:
        super().__init__()
        self.first = nn.Conv2d(3, 16, 5, stride=2, padding=1)
        self.second = nn.Conv2d(16, 32, 3, stride=2)
        self.third = nn.Conv2d(32, 32, 3, stride=2, padding=1)
        self.head = nn.Linear(32 * 3 * 3, dimension)
        for layer in (self.first, self.second, self.third):
            layer.weight.data = layer.weight.data.contiguous(memory_format=torch.channels_last)

    def forward(self, images: Tensor) -> Tensor:
        kernel: Tensor = self.first.weight
        if images.shape[1] == 1:
            # The same values and gradients as three equal channels, for a third of the work.
            kernel = kernel.sum(dim=1, keepdim=True).to(memory_format=torch.channels_last)
        x = functional.conv2d(images, kernel, self.first.bias, stride=2, padding=1).relu_()
        x = self.second(x).relu_()
        x = self.third(x).relu_()
        return functional.normalize(self.head(x.flatten(1)), dim=1)


def restore(weights: Weights, device: str) -> Encoder:
    """Build the encoder that has these weights."""
    encoder = Encoder(len(weights["head.bias"]))
    encoder.load_state_dict(weights)
    return encoder.to(device)


@torch.no_grad()
def encode(weights: Weights, images: Tensor, device: str) -> Tensor:
    """Embed images (n, channels, 28, 28); returns (n, dimension), on the CPU."""
    encoder = restore(weights, device)
    return torch.cat([encoder(batch.to(device)).cpu() for batch in images.split(250)])
