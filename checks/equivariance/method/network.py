"""The auto-encoder: encoder, softargmax, Gaussian rendering, positional encodings, decoder."""

import torch
from torch import Tensor, nn

from checks.equivariance.method.decoder import Decoder
from checks.equivariance.method.design import Design
from checks.equivariance.method.encoder import encoder
from checks.equivariance.method.softargmax import sigmoid_gate, softargmax


class AutoEncoder(nn.Module):
    """What the method and its baselines share. Frames are (n, 3, height, width), latents (n, points, 2).

    Inputs are standardised, and outputs start at the mean colour. Neither depends on position.
    """

    mean: Tensor
    spread: Tensor

    def __init__(self, frames: Tensor) -> None:
        super().__init__()
        self.register_buffer("mean", frames.mean((0, 2, 3), keepdim=True))
        self.register_buffer("spread", (frames - self.mean).std().clamp(min=1e-3))

    def standardise(self, frames: Tensor) -> Tensor:
        return ((frames - self.mean) / self.spread).contiguous(memory_format=torch.channels_last)

    def encode(self, frames: Tensor) -> Tensor:
        raise NotImplementedError

    def decode(self, latents: Tensor, others: Tensor) -> Tensor:
        """Logits around the mean colour. `others` are other frames, for a model that copies their appearance."""
        raise NotImplementedError

    def logits(self, latents: Tensor, others: Tensor) -> Tensor:
        return self.decode(latents, others) + self.mean.logit(1e-3)

    def forward(self, frames: Tensor) -> Tensor:
        return self.logits(self.encode(frames), frames.roll(1, dims=0))


class Network(AutoEncoder):
    """The method. Given `maps`, that module takes the encoder's place."""

    def __init__(self, design: Design, frames: Tensor, periodic: bool, maps: nn.Module | None = None) -> None:
        super().__init__(frames)
        height, width = frames.shape[-2:]
        if design.bottleneck not in ("softargmax", "sigmoid", "vector"):
            raise ValueError(f"unknown bottleneck `{design.bottleneck}`; use softargmax, sigmoid or vector")
        self.design, self.periodic = design, periodic
        self.encoder = maps or encoder(design.keypoints, periodic=periodic)
        self.decoder = Decoder(design, (height, width), periodic=periodic)
        if design.bottleneck == "sigmoid":
            self.threshold = nn.Parameter(torch.full((design.keypoints, 1, 1), 6.0))  # Gates start shut.
        if design.bottleneck == "vector":
            self.dense = nn.Linear(design.keypoints * height * width, 2 * design.keypoints)

    def maps(self, frames: Tensor) -> Tensor:
        return self.encoder(self.standardise(frames)).contiguous()

    def encode(self, frames: Tensor) -> Tensor:
        maps = self.maps(frames)
        if self.design.bottleneck == "vector":
            # Scaled by the fan-in, or Adam's first steps throw the points into the corners.
            free = self.dense(maps.flatten(1)) / maps[0].numel() ** 0.5
            return free.unflatten(1, (-1, 2)).sigmoid() * (maps.new_tensor(maps.shape[:-3:-1]) - 1)
        if self.design.bottleneck == "sigmoid":
            return sigmoid_gate(maps - self.threshold, periodic=self.periodic)
        return softargmax(maps, periodic=self.periodic)

    def decode(self, latents: Tensor, others: Tensor) -> Tensor:
        return self.decoder(latents)
