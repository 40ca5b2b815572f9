"""Ways to combine encoders that need no alignment."""

from collections.abc import Callable

import torch
from torch import Tensor
from torch.nn import functional

from checks.ensemble_infonce.encoder import Weights


def concatenate(members: Tensor) -> Tensor:
    """Join embeddings (m, n, d) into unit vectors (n, m d), whose cosines are the members' mean."""
    joined: Tensor = members.transpose(0, 1).flatten(1) / len(members) ** 0.5
    return joined


def reduce_dimension(embeddings: Tensor, fitted_on: Tensor, dimension: int) -> Tensor:
    """Project on the leading right singular vectors of `fitted_on`, and renormalise.

    Uncentred, since that best preserves the inner products by which retrieval ranks.
    """
    basis = torch.linalg.svd(fitted_on, full_matrices=False).Vh[:dimension]
    return functional.normalize(embeddings @ basis.T, dim=-1)


def average_weights(members: list[Weights]) -> Weights:
    """The weight-space ensemble: each parameter's mean over the members."""
    return {name: torch.stack([member[name] for member in members]).mean(dim=0) for name in members[0]}


def greedy_soup(members: list[Weights], score: Callable[[Weights], float]) -> Weights:
    """Average the members, best first, leaving out each one that would lower the score."""
    ranked = sorted(members, key=score, reverse=True)
    kept, best = ranked[:1], score(ranked[0])
    for member in ranked[1:]:
        if (value := score(average_weights([*kept, member]))) >= best:
            kept, best = [*kept, member], value
    return average_weights(kept)
