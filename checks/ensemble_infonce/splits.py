"""Which images train the encoders, which are held out, and which test them."""

import torch
from torch import Tensor

from claimtest import Trial

# A data set's name, and the keys of the 10,000 images and labels that are drawn from.
POOLS = {"mnist-test": ("images", "labels"), "fashion-mnist": ("test_images", "test_labels")}
HELD_OUT = 2000

Labelled = tuple[Tensor, Tensor]


def split_indices(labels: Tensor, *, seed: int, unseen: bool) -> dict[str, Tensor]:
    """Draw disjoint `train`, `validation` and `test` indices, the last two of 2,000 items each.

    With `unseen`, a random half of the classes trains, and the other half validates and tests.
    """
    generator = torch.Generator().manual_seed(seed)
    order = torch.randperm(len(labels), generator=generator)
    train, held = order[2 * HELD_OUT :], order
    if unseen:
        classes = labels.unique()
        seen = classes[torch.randperm(len(classes), generator=generator)[: len(classes) // 2]]
        is_seen = torch.isin(labels[order], seen)
        train, held = order[is_seen], order[~is_seen]
    return {"train": train, "validation": held[:HELD_OUT], "test": held[HELD_OUT : 2 * HELD_OUT]}


def load_part(trial: Trial, part: str, *, dataset: str, unseen: bool) -> Labelled:
    """This seed's images (n, 1, 28, 28), in [0, 1], and labels (n,) for one part of the split."""
    source = trial.dataset(dataset)
    images, labels = (torch.tensor(source.idx(key)) for key in POOLS[dataset])
    chosen = split_indices(labels, seed=trial.seed, unseen=unseen)[part]
    return images[chosen, None] / 255, labels[chosen].long()
