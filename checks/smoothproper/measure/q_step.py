"""Whether the q step minimises its subproblem, and whether it passes anything on from v."""

import numpy as np
import torch
from matplotlib.figure import Figure
from scipy import optimize
from torch import Tensor

from checks.common.plots import image_rows
from checks.smoothproper.basis import grid_basis
from checks.smoothproper.coefficients import Q_STEPS
from checks.smoothproper.energy import pointwise_energy
from checks.smoothproper.layer import alpha_schedule, alternate
from claimtest import Trial

# Eq. 7 as printed, solved for q, is the stationarity condition at a quarter of its alpha.
_READINGS = {"copy": ("copy", 1.0), "equation": ("exact", 0.25)}


def minimiser_gap(trial: Trial, *, q_step: str, constrained: bool, m: int = 36) -> dict[str, float]:
    """Compare a q step with L-BFGS-B on one random point's subproblem, at each alpha of the schedule.

    `gap` is the largest difference in a coefficient, relative to the minimiser's largest (or to one).
    """
    p, v, basis = (torch.from_numpy(trial.rng.normal(size=shape)) for shape in [(m,), (2,), (m, 2)])
    p = p.abs()

    def objective(point: np.ndarray, alpha: float) -> tuple[float, np.ndarray]:
        q = torch.tensor(point, requires_grad=True)
        value = pointwise_energy(q, p, v, basis, alpha=alpha)
        return value.item(), torch.autograd.grad(value, q)[0].numpy()

    gaps = []
    for alpha in alpha_schedule(6):
        found = optimize.minimize(
            objective,
            p.numpy(),
            args=(alpha,),
            jac=True,
            method="L-BFGS-B",
            bounds=[(0 if constrained else None, None)] * m,
            options={"ftol": 0, "gtol": 1e-9},
        ).x
        step = Q_STEPS[q_step](p, v, basis, alpha=alpha).numpy()
        gaps.append(np.abs(step - found).max() / max(1, np.abs(found).max()))
    return {"gap": float(max(gaps))}


def dependence_on_v(trial: Trial, *, reading: str, size: int = 32) -> dict[str, float]:
    """Shift the starting v in one patch, keep p, and measure how far the sixth round's v moves.

    `reading` is `copy` (q = p) or `equation` (q solves Eq. 7 as printed). `response` is the length of the
    output's change over that of the shift.
    """
    q_step, factor = _READINGS[reading]
    basis = grid_basis(36).double()
    p = torch.from_numpy(trial.rng.dirichlet(np.ones(len(basis)), size=(1, size, size)))
    shift = torch.zeros(1, size, size, 2, dtype=torch.float64)
    patch = slice(size // 2 - 3, size // 2 + 3)
    shift[:, patch, patch] = torch.from_numpy(trial.rng.normal(size=2))
    alphas = [factor * alpha for alpha in alpha_schedule(6)]

    def flows(start: Tensor) -> Tensor:
        rounds = alternate(p, start, basis, alphas=alphas, sigma=1.4, q_step=q_step, v_step="blur")
        return torch.stack([start, *(v for _, v in rounds)])

    change = (flows(p @ basis + shift) - flows(p @ basis)).norm(dim=-1)[:, 0]

    def draw() -> Figure:
        titles = ["Start", *(f"Round {k}" for k in range(1, 7))]
        return image_rows({"Change in v": change / change[0].max()}, titles=titles, cmap="magma", vmax=0.3)

    trial.figure("response", draw, "A change to v in one patch, round by round. Black is no change.")
    return {"response": float(change[-1].norm() / change[0].norm())}
