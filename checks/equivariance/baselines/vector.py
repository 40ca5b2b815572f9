"""An ordinary auto-encoder, whose latent is a plain vector."""

from torch import Tensor, nn

from checks.equivariance.method.design import WIDTH, Design
from checks.equivariance.method.network import AutoEncoder

POINTS = 4  # Pairs of latent numbers for each of the method's keypoints: a linear readout needs room.
HIDDEN = 64


class VectorAutoEncoder(AutoEncoder):
    def __init__(self, design: Design, frames: Tensor, periodic: bool) -> None:
        super().__init__(frames)
        height, width = frames.shape[-2:]
        latents = 2 * POINTS * design.keypoints
        self.encoder = nn.Sequential(
            nn.Conv2d(3, WIDTH, 4, 2, 1),
            nn.LeakyReLU(0.1),
            nn.Conv2d(WIDTH, 2 * WIDTH, 4, 2, 1),
            nn.LeakyReLU(0.1),
            nn.Flatten(),
            nn.Linear(2 * WIDTH * (height // 4) * (width // 4), latents),
        )
        self.decoder = nn.Sequential(
            nn.Linear(latents, HIDDEN),
            nn.LeakyReLU(0.1),
            nn.Linear(HIDDEN, 3 * height * width),
            nn.Unflatten(1, (3, height, width)),
        )

    def encode(self, frames: Tensor) -> Tensor:
        return self.encoder(self.standardise(frames)).unflatten(1, (-1, 2))

    def decode(self, latents: Tensor, others: Tensor) -> Tensor:
        return self.decoder(latents.flatten(1))
