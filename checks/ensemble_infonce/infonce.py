"""The InfoNCE loss, and the two ways of choosing positives."""

import math

import torch
from torch import Tensor

from checks.ensemble_infonce.shifts import rotate

AUGMENTATION_ANGLE = math.radians(30)


def infonce(embeddings: Tensor, groups: Tensor, *, temperature: float) -> Tensor:
    """Contrast each item with the rest of its batch; items of one group are positives.

    For item i and a positive p the loss is -log(exp(s_ip) / sum_{k != i} exp(s_ik)), where
    s = <f_i, f_k> / temperature. It is averaged over positives, then over the items that have one.
    Shapes: embeddings (n, d) of unit length, groups (n,); returns a scalar.
    """
    itself = torch.eye(len(groups), dtype=torch.bool, device=embeddings.device)
    similarity = embeddings @ embeddings.T / temperature
    positive = (groups[:, None] == groups) & ~itself
    count = positive.sum(dim=1)
    attraction = (similarity * positive).sum(dim=1) / count.clamp(min=1)
    repulsion = similarity.masked_fill(itself, -math.inf).logsumexp(dim=1)
    return (repulsion - attraction)[count > 0].mean()


def label_groups(images: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Supervised positives: the images that share a label."""
    return images, labels


def view_groups(images: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
    """Unsupervised positives: two views, each turned by up to 30 degrees, of half the batch."""
    sources = torch.arange(len(images) // 2).repeat(2)
    angles = (2 * torch.rand(len(sources)) - 1) * AUGMENTATION_ANGLE
    return rotate(images[sources], angles), sources


POSITIVES = {"supervised": label_groups, "unsupervised": view_groups}
