"""Training, validation and test pairs. A seed redraws the split, the trees and the deformations."""

import numpy as np
import torch
from torch import Tensor

from checks.smoothproper.pairs import DISPLACEMENT, Pairs, cut_pairs, smooth_flows
from checks.smoothproper.scenes import REGIONS, fundus_regions, vessel_trees
from checks.smoothproper.warping import resize
from claimtest import Trial, cached

HELD_OUT_SIZE = 192
_TRAINING_SIZE = 128
_TRAINING_PAIRS = 96


@cached
def scenes(trial: Trial) -> dict[str, dict[str, Tensor]]:
    """Return the scene for each kind (`fundus`, `trees`) and part (`train`, `validation`, `test`)."""
    return {
        "fundus": fundus_regions(trial.dataset("fundus").path("image"), trial.rng),
        "trees": {part: vessel_trees(trial.rng) for part in REGIONS},
    }


def _stream(trial: Trial, part: str) -> np.random.Generator:
    return np.random.default_rng([trial.seed, 1 + list(REGIONS).index(part)])


@cached
def training_images(trial: Trial) -> tuple[Tensor, Tensor]:
    """Return fixed and moving images of both kinds at half size, without their flows."""
    rng = _stream(trial, "train")
    pairs = [
        cut_pairs(parts["train"], smooth_flows(rng, _TRAINING_PAIRS, _TRAINING_SIZE, DISPLACEMENT), rng)
        for parts in scenes(trial).values()
    ]
    fixed, moving = torch.cat([pair.fixed for pair in pairs]), torch.cat([pair.moving for pair in pairs])
    return resize(fixed, _TRAINING_SIZE // 2), resize(moving, _TRAINING_SIZE // 2)


def held_out(
    trial: Trial, *, scene: str, part: str = "test", count: int = 16, displacement: float = DISPLACEMENT
) -> Pairs:
    """Return pairs from a scene that training never sees; every arm of a seed gets the same ones."""
    rng = _stream(trial, part)
    return cut_pairs(scenes(trial)[scene][part], smooth_flows(rng, count, HELD_OUT_SIZE, displacement), rng)
