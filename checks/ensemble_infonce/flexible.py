"""An input-dependent alignment, which the review proposes in place of one orthogonal map."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from checks.common.training import Adam
from checks.ensemble_infonce.alignment import BATCH, STEPS
from checks.ensemble_infonce.karcher import geodesic

WIDTH = 64
LEARNING_RATE = 0.01


def bend(sources: Tensor, target: Tensor, queries: Tensor) -> Tensor:
    """Fit y + MLP(y) to carry `sources` (n, d) to `target` (n, d), and apply it to `queries` (k, d).

    The sources come linearly aligned. The correction starts at zero, and minimises the same angle.
    """
    dimension = sources.shape[-1]
    last = nn.Linear(WIDTH, dimension)
    nn.init.zeros_(last.weight)
    nn.init.zeros_(last.bias)
    correction = nn.Sequential(nn.Linear(dimension, WIDTH), nn.ReLU(), last)

    def carry(points: Tensor) -> Tensor:
        return functional.normalize(points + correction(points), dim=-1)

    adam = Adam({correction: LEARNING_RATE})
    for step, batch in enumerate(torch.randint(len(sources), (STEPS, BATCH))):
        adam.step(geodesic(carry(sources[batch]), target[batch]).mean(), 1 - step / STEPS)
    return carry(queries).detach()
