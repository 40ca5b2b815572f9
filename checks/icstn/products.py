"""The derivative through a long run of small, constant updates."""

import torch
from torch import Tensor

from checks.common.warps import AFFINE
from checks.icstn.geometry import jacobians
from checks.icstn.reference.recurrence import compose
from claimtest import Trial


def repeated_scaling(trial: Trial, *, signs: list[int], epsilon: float, steps: int) -> dict[str, float]:
    """The largest singular value and the condition number of dp_K/dp_0, by autograd through `compose`.

    Each step scales x and y by 1 + sign * epsilon, with a sign for each.
    """
    update = torch.zeros(1, AFFINE, dtype=torch.float64, device=trial.device)
    update[0, 0], update[0, 4] = (sign * epsilon for sign in signs)

    def run(state: Tensor) -> Tensor:
        for _ in range(steps):
            state = compose(update, state)
        return state

    values = torch.linalg.svdvals(jacobians(run, torch.zeros_like(update))[0])
    return {"magnitude": float(values[0]), "condition": float(values[0] / values[-1])}
