"""How well one linear map relates two encoders, and how well the paper's descent finds it."""

import torch
from torch import Tensor
from torch.nn import functional

from checks.ensemble_infonce.alignment import PENALTY, apply_maps, disagreement, random_orthogonal
from checks.ensemble_infonce.ensemble import TRAINING_SAMPLE, Sample, embed, fit_maps
from checks.ensemble_infonce.pictures import angle_histograms
from checks.ensemble_infonce.splits import HELD_OUT
from checks.ensemble_infonce.training import MEMBERS, Recipe
from claimtest import Trial

DETERMINANTS = {"rotation": 1, "reflection": -1}


def planted_members(count: int, dimension: int, *, determinant: int, noise: float) -> Tensor:
    """An anchor uniform on the sphere, and noisy images of it under maps of this determinant (m, n, d)."""
    latents = functional.normalize(torch.randn(count, dimension), dim=-1)
    maps = random_orthogonal(MEMBERS - 1, dimension)
    maps[:, 0] *= determinant * maps.det().sign()[:, None]
    copies = apply_maps(maps, latents + noise * torch.randn(MEMBERS - 1, count, dimension))
    return torch.cat([latents[None], copies])


def quality(
    trial: Trial,
    *,
    aligner: str,
    encoders: str = "trained",
    noise: float = 0.1,
    objective: str = Recipe.objective,
    dimension: int = Recipe.dimension,
    steps: int = Recipe.steps,
    penalty: float = PENALTY,
    start: str = "random",
) -> dict[str, float]:
    """The held-out error of `learned`, `procrustes` or `random` maps, and their `stretch`.

    `encoders` is `trained`, or a planted `rotation` or `reflection` with `noise` on each coordinate.
    The stretch is the root mean square distance of the singular values from 1, for the worst map.
    """
    if encoders == "trained":
        recipe = Recipe(objective, dimension, steps)
        fitting, test = (embed(trial, recipe, sample)[0] for sample in (TRAINING_SAMPLE, Sample("test")))
    else:
        planted = planted_members(2 * HELD_OUT, dimension, determinant=DETERMINANTS[encoders], noise=noise)
        fitting, test = planted[:, :HELD_OUT], planted[:, HELD_OUT:]
    if aligner == "random":
        maps = random_orthogonal(MEMBERS, dimension)
    else:
        maps = fit_maps(fitting, aligner=aligner, penalty=penalty, start=start)
    mapped = apply_maps(maps, test)
    trial.figure(
        "angles",
        lambda: angle_histograms({"no maps": test, f"{aligner} maps": mapped}),
        f"Disagreement on held-out inputs, with {aligner} maps. Exact orthogonal copies would lie at 0.",
    )
    stretch = (torch.linalg.svdvals(maps) - 1).square().mean(dim=1).sqrt().max()
    return {"error_degrees": disagreement(mapped), "stretch": float(stretch)}
