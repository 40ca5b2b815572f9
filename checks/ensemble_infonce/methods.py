"""The method and its rivals behind one interface: each embeds the same test images."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import torch
from torch import Tensor

from checks.ensemble_infonce.alignment import PENALTY, apply_maps
from checks.ensemble_infonce.baselines import average_weights, concatenate, greedy_soup, reduce_dimension
from checks.ensemble_infonce.encoder import Weights, encode
from checks.ensemble_infonce.ensemble import (
    TRAINING_SAMPLE,
    Sample,
    aligned_mean,
    embed,
    load_sample,
    maps_on,
)
from checks.ensemble_infonce.flexible import bend
from checks.ensemble_infonce.karcher import karcher_mean
from checks.ensemble_infonce.retrieval import retrieval_scores
from checks.ensemble_infonce.training import Recipe, train_branches, train_members
from claimtest import Trial


@dataclass(frozen=True)
class Setting:
    """An ensemble and the shift to test it under.

    `tune_on` says whether a method that chooses or fits anything more may see `shifted` validation
    images, or only `clean` ones. `shared` is the fraction of training that the runs of WSE* share.
    """

    trial: Trial
    recipe: Recipe
    shift: str
    tune_on: str = "clean"
    aligner: str = "learned"
    penalty: float = PENALTY
    shared: float = 0.5
    negated: int = 0

    @property
    def test(self) -> Sample:
        return Sample("test", self.shift)

    @property
    def validation(self) -> Sample:
        return Sample("validation", {"clean": "clean", "shifted": self.shift}[self.tune_on])

    def members(self, sample: Sample) -> Tensor:
        return embed(self.trial, self.recipe, sample)[0]

    def maps(self) -> Tensor:
        fit = partial(maps_on, self.trial, self.recipe, aligner=self.aligner, penalty=self.penalty)
        return fit(TRAINING_SAMPLE, negated=self.negated)

    def encode_test(self, weights: Weights) -> Tensor:
        return encode(weights, load_sample(self.trial, self.recipe, self.test)[0], self.trial.device)


def aligned(setting: Setting) -> Tensor:
    """The paper's method."""
    return aligned_mean(setting.maps(), setting.members(setting.test))


def unaligned(setting: Setting) -> Tensor:
    """The Karcher mean with no maps."""
    return karcher_mean(setting.members(setting.test))


def concatenated(setting: Setting) -> Tensor:
    """All five embeddings side by side, in five times the dimension."""
    return concatenate(setting.members(setting.test))


def reduced(setting: Setting) -> Tensor:
    """The concatenation cut to one encoder's dimension, on the images that the paper's maps are fitted on."""
    fitted_on = concatenate(setting.members(TRAINING_SAMPLE))
    return reduce_dimension(concatenated(setting), fitted_on, setting.recipe.dimension)


def wse(setting: Setting) -> Tensor:
    """One network with the mean weights of the independent encoders."""
    return setting.encode_test(average_weights(train_members(setting.trial, setting.recipe)))


def wse_star(setting: Setting) -> Tensor:
    """One network from runs with a common start: their uniform or greedy soup, whichever validates better."""
    images, labels = load_sample(setting.trial, setting.recipe, setting.validation)

    def score(weights: Weights) -> float:
        return retrieval_scores(encode(weights, images, setting.trial.device), labels)["map_at_r"]

    branches = train_branches(setting.trial, setting.recipe, setting.shared)
    return setting.encode_test(max(average_weights(branches), greedy_soup(branches, score), key=score))


def flexible(setting: Setting) -> Tensor:
    """The paper's method with a small network after each map, fitted on validation images."""
    maps = setting.maps()
    fitting, test = (apply_maps(maps, setting.members(part)) for part in (setting.validation, setting.test))
    bent = [bend(source, fitting[0], queries) for source, queries in zip(fitting[1:], test[1:], strict=True)]
    return karcher_mean(torch.stack([test[0], *bent]))


METHODS: dict[str, Callable[[Setting], Tensor]] = {
    method.__name__: method for method in (aligned, unaligned, concatenated, reduced, wse, wse_star, flexible)
}
