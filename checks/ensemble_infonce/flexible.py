"""An input-dependent alignment, which the review proposes in place of one orthogonal map."""

import torch
from torch import Tensor, nn
from torch.nn import functional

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

    optimiser = torch.optim.Adam(correction.parameters(), fused=True)
    for step, batch in enumerate(torch.randint(len(sources), (STEPS, BATCH))):
        optimiser.param_groups[0]["lr"] = LEARNING_RATE * (1 - step / STEPS)
        optimiser.zero_grad()
        torch.autograd.backward(geodesic(carry(sources[batch]), target[batch]).mean())
        optimiser.step()
    return carry(queries).detach()
