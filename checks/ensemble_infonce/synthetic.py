"""Encoders trained where the recovery theorem of Zimmermann et al. (2021) applies.

Latents are uniform on a sphere, positives are von Mises-Fisher about them, the mixing is injective,
and the encoder's dimension and temperature match the latents'.
"""

import numpy as np
import torch
from scipy.stats import vonmises_fisher
from torch import Tensor, nn
from torch.nn import functional

from checks.common.training import Adam
from checks.ensemble_infonce.alignment import random_orthogonal
from checks.ensemble_infonce.infonce import infonce
from claimtest import Trial, cached

DIMENSION = 4
CONCENTRATION = 10.0
PAIRS = 128
WIDTH = 64
LEARNING_RATE = 0.005
TEST_POINTS = 2000


def uniform_sphere(*shape: int) -> Tensor:
    """Unit vectors along the last axis, drawn uniformly."""
    return functional.normalize(torch.randn(shape), dim=-1)


def draw_positives(latents: Tensor, concentration: float, rng: np.random.Generator) -> Tensor:
    """One von Mises-Fisher draw about each latent (n, d): drawn about a pole, then reflected there."""
    pole = torch.eye(latents.shape[-1])[0]
    draws = vonmises_fisher(pole.numpy(), concentration).rvs(len(latents), random_state=rng)
    near_pole = torch.tensor(draws, dtype=latents.dtype)
    normal = functional.normalize(latents - pole, dim=-1)
    return near_pole - 2 * (near_pole * normal).sum(dim=-1, keepdim=True) * normal


def mix(latents: Tensor, layers: Tensor) -> Tensor:
    """Invertible matrices (k, d, d) with a leaky ReLU of slope 0.2 between them: an injective map."""
    for layer in layers[:-1]:
        latents = functional.leaky_relu(latents @ layer.T, 0.2)
    return latents @ layers[-1].T


def _train(inputs: Tensor) -> nn.Module:
    """One pass over batches (steps, 2 pairs, d), in which item i and item i + pairs are positives."""
    encoder = nn.Sequential(nn.Linear(DIMENSION, WIDTH))
    for width in (WIDTH, WIDTH, DIMENSION):
        encoder.extend([nn.LeakyReLU(), nn.Linear(WIDTH, width)])
    adam = Adam({encoder.to(inputs.device): LEARNING_RATE})
    groups = torch.arange(PAIRS, device=inputs.device).repeat(2)
    for step, batch in enumerate(inputs):
        loss = infonce(functional.normalize(encoder(batch), dim=-1), groups, temperature=1 / CONCENTRATION)
        adam.step(loss, 1 - step / len(inputs))
    return encoder


@cached
def train_pair(trial: Trial, steps: int, concentration: float) -> tuple[Tensor, Tensor]:
    """Fresh latents (n, d), and their embeddings (2, n, d) by two independently trained encoders.

    `concentration` is the positives'; the theorem wants it equal to `CONCENTRATION`.
    """
    torch.manual_seed(trial.seed)
    layers, test = random_orthogonal(3, DIMENSION), uniform_sphere(TEST_POINTS, DIMENSION)
    centre, scale = mix(test, layers).mean(dim=0), mix(test, layers).std()

    def observe(latents: Tensor) -> Tensor:
        return ((mix(latents, layers) - centre) / scale).to(trial.device)

    embeddings = []
    for _ in range(2):
        latents = uniform_sphere(steps * PAIRS, DIMENSION)
        pairs = [latents, draw_positives(latents, concentration, trial.rng)]
        encoder = _train(observe(torch.cat([half.view(steps, PAIRS, -1) for half in pairs], dim=1)))
        embeddings.append(functional.normalize(encoder(observe(test)), dim=-1).detach().cpu())
    return test, torch.stack(embeddings)
