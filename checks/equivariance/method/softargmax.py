"""From a map to a coordinate."""

import math

import torch
from torch import Tensor

_FLOOR = -40.0  # Logits further below the peak would give denormal weights, which are slow.


def softargmax(logits: Tensor, *, periodic: bool = False) -> Tensor:
    """z = sum over cells u of u softmax(logits)_u, with one softmax a map.

    Shapes: logits (..., height, width); returns (..., 2).
    """
    flat = logits.flatten(-2)
    flat = (flat - flat.detach().amax(-1, keepdim=True)).clamp(min=_FLOOR)
    return centroid(flat.softmax(-1).view_as(logits), periodic=periodic)


def sigmoid_gate(logits: Tensor, *, periodic: bool = False) -> Tensor:
    """The ablation: each cell is gated on its own, and z is the centroid of the gates."""
    gates = logits.clamp(min=_FLOOR).sigmoid()
    return centroid(gates / gates.sum((-2, -1), keepdim=True), periodic=periodic)


def centroid(weights: Tensor, *, periodic: bool = False) -> Tensor:
    """The mean cell under weights that sum to 1. If `periodic`, x is a circular mean in [0, width)."""
    height, width = weights.shape[-2:]
    columns, rows = (torch.arange(n).to(weights) for n in (width, height))
    across = weights.sum(-2)
    if periodic:
        step = math.tau / width
        x = torch.atan2(across @ (step * columns).sin(), across @ (step * columns).cos()) / step % width
    else:
        x = across @ columns
    return torch.stack([x, weights.sum(-1) @ rows], dim=-1)
