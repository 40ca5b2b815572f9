"""The method from end to end: embed with each member, map onto the anchor, take the Karcher mean."""

from dataclasses import dataclass

import torch
from torch import Tensor

from checks.ensemble_infonce.alignment import PENALTY, apply_maps, learn_maps, procrustes
from checks.ensemble_infonce.encoder import encode
from checks.ensemble_infonce.karcher import karcher_mean
from checks.ensemble_infonce.shifts import SHIFTS
from checks.ensemble_infonce.splits import HELD_OUT, Labelled, load_part
from checks.ensemble_infonce.training import Recipe, seed_stream, train_members
from claimtest import Trial, cached

PARTS = ("train", "validation", "test")


@dataclass(frozen=True)
class Sample:
    """2,000 images of one part of the split, under a shift."""

    part: str
    shift: str = "clean"
    severity: float = 1.0


TRAINING_SAMPLE = Sample("train")


def load_sample(trial: Trial, recipe: Recipe, sample: Sample) -> Labelled:
    """The sample's images and labels. A seed's random draws are the same at every severity."""
    if sample.shift not in SHIFTS:
        raise ValueError(f"unknown shift `{sample.shift}`; the shifts are {', '.join(SHIFTS)}")
    images, labels = load_part(trial, sample.part, dataset=recipe.dataset, unseen=recipe.unseen)
    generator = torch.Generator().manual_seed(seed_stream(trial.seed, PARTS.index(sample.part), 0))
    return SHIFTS[sample.shift](images[:HELD_OUT], sample.severity, generator), labels[:HELD_OUT]


@cached
def embed(trial: Trial, recipe: Recipe, sample: Sample) -> tuple[Tensor, Tensor]:
    """Every member's embeddings of the sample (m, n, d), and its labels (n,)."""
    images, labels = load_sample(trial, recipe, sample)
    members = [encode(weights, images, trial.device) for weights in train_members(trial, recipe)]
    return torch.stack(members), labels


@cached
def _descend(members: Tensor, anchor: int, penalty: float, start: str) -> Tensor:
    others = torch.arange(len(members)) != anchor
    maps = torch.eye(members.shape[-1]).repeat(len(members), 1, 1)
    maps[others] = learn_maps(members[others], members[anchor], penalty=penalty, start=start)
    return maps


def fit_maps(
    members: Tensor, *, aligner: str, anchor: int = 0, penalty: float = PENALTY, start: str = "random"
) -> Tensor:
    """Each member's map onto the anchor, (m, n, d) -> (m, d, d): `learned` by Eq. 2, or `procrustes`."""
    if aligner == "learned":
        return _descend(members, anchor, penalty, start)
    if aligner == "procrustes":
        return procrustes(members, members[anchor])
    raise ValueError(f"`aligner` is `learned` or `procrustes`, not `{aligner}`")


def maps_on(
    trial: Trial,
    recipe: Recipe,
    sample: Sample,
    *,
    aligner: str = "learned",
    anchor: int = 0,
    penalty: float = PENALTY,
    negated: int = 0,
) -> Tensor:
    """The maps fitted on a sample. The paper fits them on `TRAINING_SAMPLE`, whatever the shift.

    Controls spoil the last `negated` of them by a change of sign, which leaves them orthogonal.
    """
    maps = fit_maps(embed(trial, recipe, sample)[0], aligner=aligner, anchor=anchor, penalty=penalty)
    kept = len(maps) - negated
    return torch.cat([maps[:kept], -maps[kept:]])


def aligned_mean(maps: Tensor, members: Tensor) -> Tensor:
    """The ensemble's embedding (n, d)."""
    return karcher_mean(apply_maps(maps, members))
