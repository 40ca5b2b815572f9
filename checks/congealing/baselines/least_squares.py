"""Least-squares congealing."""

import torch
from torch import Tensor

from checks.congealing.baselines.pyramid import Level, Update, damped, linearise


def least_squares(*, linearised: str = "others") -> Update:
    """Hold out each image i and take a Gauss-Newton step on the sum over j of |X_j - X_i|^2.

    `linearised` is `held-out` for the original method, or `others` for its large-stack form, which moves the
    other images towards X_i and applies the inverse step to image i. All images step at once.
    """
    if linearised not in ("held-out", "others"):
        raise ValueError(f"unknown linearised `{linearised}`; choose from held-out, others")

    def update(images: Tensor, warps: Tensor, level: Level) -> Tensor:
        rows, jacobians = linearise(images, warps, level)
        normal = jacobians @ jacobians.mT
        if linearised == "held-out":
            target = (rows.sum(dim=0) - rows) / (len(rows) - 1)
            return torch.linalg.solve(damped(normal), (jacobians @ (target - rows)[:, :, None])[:, :, 0])
        # The sums over j include j = i, whose residual is zero.
        slope = rows @ jacobians.sum(dim=0).T - torch.einsum("nkp,np->k", jacobians, rows)
        return -torch.linalg.solve(damped(normal.sum(dim=0) - normal), slope)

    return update
