"""Training of the encoders. Nothing here measures, so that editing a measurement retrains nothing."""

from dataclasses import dataclass

import numpy as np
import torch

from checks.common.training import Adam, weights_of
from checks.ensemble_infonce.encoder import Encoder, Weights, restore
from checks.ensemble_infonce.infonce import POSITIVES, infonce
from checks.ensemble_infonce.splits import Labelled, load_part
from claimtest import Trial, cached

MEMBERS = 5
BATCH = 64
WARM_UP = 20
LEARNING_RATE = {"supervised": 0.01, "unsupervised": 0.005}
TEMPERATURE = {"supervised": 0.2, "unsupervised": 0.3}
# The runs of WSE* differ in their batches and, by these factors, in their learning rates.
BRANCH_RATES = (1.0, 0.5, 0.7, 1.4, 2.0)


@dataclass(frozen=True)
class Recipe:
    """All that decides how an ensemble's encoders are trained, beside the seed."""

    objective: str = "supervised"
    dimension: int = 8
    steps: int = 250
    dataset: str = "mnist-test"
    unseen: bool = False


def seed_stream(*keys: int) -> int:
    """A seed for the random stream with these keys, independent of every other stream."""
    return int(np.random.SeedSequence([len(keys), *keys]).generate_state(1)[0])


def optimise(encoder: Encoder, data: Labelled, recipe: Recipe, steps: range, *, rate: float = 1.0) -> Weights:
    """Run these steps of the recipe's schedule: Adam, warmed up, then falling linearly to zero."""
    images, labels = data
    device = encoder.head.weight.device
    adam = Adam({encoder: rate * LEARNING_RATE[recipe.objective]})
    for done, step in enumerate(steps, start=1):
        batch = torch.randperm(len(images))[:BATCH]
        views, groups = POSITIVES[recipe.objective](images[batch], labels[batch])
        embeddings = encoder(views.to(device))
        loss = infonce(embeddings, groups.to(device), temperature=TEMPERATURE[recipe.objective])
        adam.step(loss, min(done / WARM_UP, 1 - step / recipe.steps))
    return weights_of(encoder)


@cached
def train_members(trial: Trial, recipe: Recipe) -> list[Weights]:
    """Train five encoders on one split, each from its own initialisation and on its own batches."""
    data = load_part(trial, "train", dataset=recipe.dataset, unseen=recipe.unseen)
    members = []
    for member in range(MEMBERS):
        torch.manual_seed(seed_stream(trial.seed, member))
        members.append(
            optimise(Encoder(recipe.dimension).to(trial.device), data, recipe, range(recipe.steps))
        )
    return members


@cached
def train_branches(trial: Trial, recipe: Recipe, shared: float) -> list[Weights]:
    """Train the five runs of WSE*, which have the first `shared` fraction of their steps in common.

    Each run is as long in all as an independent member's.
    """
    data = load_part(trial, "train", dataset=recipe.dataset, unseen=recipe.unseen)
    fork = round(shared * recipe.steps)
    torch.manual_seed(seed_stream(trial.seed, MEMBERS))
    trunk = optimise(Encoder(recipe.dimension).to(trial.device), data, recipe, range(fork))
    return [
        optimise(restore(trunk, trial.device), data, recipe, range(fork, recipe.steps), rate=rate)
        for rate in BRANCH_RATES
    ]
