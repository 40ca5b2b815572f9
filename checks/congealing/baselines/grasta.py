"""t-GRASTA: robust fits to a subspace that moves along the Grassmannian."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from checks.congealing.baselines.pyramid import Level, Update, damped, unit_linearise

GROUP = 32
ADMM_STEPS = 10
LONGEST_TURN = math.pi / 3


def robust_fit(rows: Tensor, tangents: Tensor, basis: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """For each row x, minimise |e|_1 subject to x + Q delta = U w + e, by ADMM with a doubling penalty.

    Shapes: rows (n, p), tangents Q (n, k, p), orthonormal basis U (p, r). Returns delta (n, k), w (n, r), and
    the augmented Lagrangian's gradient with respect to U w, (n, p).
    """
    # delta and w are solved for together: cycling between them stalls when U holds the image's derivatives.
    design = torch.cat([-tangents, basis.T.expand(len(rows), -1, -1)], dim=1)
    solver = torch.linalg.inv(damped(design @ design.mT)) @ design
    sparse, dual = torch.zeros_like(rows), torch.zeros_like(rows)
    mu = rows.shape[1] ** 0.5
    for _ in range(ADMM_STEPS):
        solution = (rows - sparse - dual / mu)[:, None] @ solver.mT
        residual = rows - (solution @ design)[:, 0]
        sparse = functional.softshrink(residual - dual / mu, 1 / mu)
        dual = dual + mu * (sparse - residual)
        mu *= 2
    delta, weights = solution[:, 0].split([tangents.shape[1], basis.shape[1]], dim=1)
    return delta, weights, dual


def turn(basis: Tensor, gradient: Tensor, rate: float) -> Tensor:
    """Move an orthonormal basis (p, r) along the geodesic that descends `gradient` (p, r).

    For one image the gradient has rank one, and this is GRASTA's update.
    """
    left, values, right = torch.linalg.svd(gradient - basis @ (basis.T @ gradient), full_matrices=False)
    angles = (rate * values).clamp(max=LONGEST_TURN)
    return (basis @ right.T * angles.cos() - left * angles.sin()) @ right


def grasta(*, rank: int = 1, rate: float = 0.1) -> Update:
    """Align each image to a subspace of dimension `rank`, learnt from groups of 32 images in turn.

    At each level the subspace starts from the leading directions of the first 256 images.
    """
    bases: dict[Level, Tensor] = {}

    def update(images: Tensor, warps: Tensor, level: Level) -> Tensor:
        if level not in bases:
            rows, _, _ = unit_linearise(images[: 8 * GROUP], warps[: 8 * GROUP], level)
            bases[level] = torch.linalg.svd(rows, full_matrices=False).Vh[:rank].T
        steps = []
        for group, group_warps in zip(images.split(GROUP), warps.split(GROUP), strict=True):
            rows, tangents, upper = unit_linearise(group, group_warps, level)
            delta, weights, pull = robust_fit(rows, tangents, bases[level])
            bases[level] = turn(bases[level], pull.T @ weights / GROUP, rate / level.size)
            steps.append(torch.linalg.solve(upper, delta))
        return torch.cat(steps)

    return update
