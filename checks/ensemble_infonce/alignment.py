"""Maps from each encoder's sphere to the anchor's: the paper's, and its closed-form counterpart.

Shapes: sources (m, n, d) and target (n, d) are embeddings of the same n inputs; maps are (m, d, d).
"""

import torch
from torch import Tensor
from torch.nn import functional

from checks.ensemble_infonce.karcher import geodesic

STEPS = 300
BATCH = 128
LEARNING_RATE = 0.1
PENALTY = 0.1


def apply_maps(maps: Tensor, sources: Tensor) -> Tensor:
    """R_m f_m(x), put back on the sphere, which a softly orthogonal R leaves; returns (m, n, d)."""
    return functional.normalize(sources @ maps.mT, dim=-1)


def orthogonality_defect(maps: Tensor) -> Tensor:
    """|R^T R - I|_F^2 for each map; returns (m,)."""
    return (maps.mT @ maps - torch.eye(maps.shape[-1])).square().sum(dim=(-2, -1))


def alignment_loss(maps: Tensor, sources: Tensor, target: Tensor, *, penalty: float) -> Tensor:
    """Eq. 2, summed over the maps: mean arccos <f_i, R f_j> + lambda |R^T R - I|_F^2.

    `penalty` is lambda. Departure: R f_j is renormalised, or its cosine could pass 1.
    """
    angles = geodesic(apply_maps(maps, sources), target).mean(dim=-1)
    return (angles + penalty * orthogonality_defect(maps)).sum()


def learn_maps(sources: Tensor, target: Tensor, *, penalty: float = PENALTY, start: str = "random") -> Tensor:
    """Minimise Eq. 2 by SGD with momentum, the rate falling linearly to zero.

    `start` is `random`, as a fresh linear layer is, or `identity`.
    """
    count, items, dimension = sources.shape
    starts = {
        "random": (2 * torch.rand(count, dimension, dimension) - 1) / dimension**0.5,
        "identity": torch.eye(dimension).repeat(count, 1, 1),
    }
    maps = starts[start].requires_grad_()
    velocity = torch.zeros_like(maps)
    for step, batch in enumerate(torch.randint(items, (STEPS, BATCH))):
        loss = alignment_loss(maps, sources[:, batch], target[batch], penalty=penalty)
        velocity = 0.9 * velocity + torch.autograd.grad(loss, maps)[0]
        with torch.no_grad():
            maps -= LEARNING_RATE * (1 - step / STEPS) * velocity
    return maps.detach()


def disagreement(mapped: Tensor) -> float:
    """The mean angle in degrees from the first member to the others: Eq. 2 without its penalty."""
    return float(geodesic(mapped[1:], mapped[0]).mean().rad2deg())


def procrustes(sources: Tensor, target: Tensor) -> Tensor:
    """The orthogonal maps, reflections allowed, that minimise sum_n |f_i(x_n) - R f_j(x_n)|^2."""
    left, _, right = torch.linalg.svd(target.T @ sources)
    maps: Tensor = left @ right
    return maps


def random_orthogonal(count: int, dimension: int) -> Tensor:
    """Orthogonal maps drawn uniformly, reflections included."""
    left, _, right = torch.linalg.svd(torch.randn(count, dimension, dimension))
    maps: Tensor = left @ right
    return maps
