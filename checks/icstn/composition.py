"""How far three tempting variants of the composition rule land from the literal M(dp) M(p)."""

from collections.abc import Callable

import torch
from matplotlib.figure import Figure
from torch import Tensor

from checks.common.plots import panels
from checks.common.warps import to_matrix, to_parameters
from checks.icstn.drawing import outline
from checks.icstn.geometry import corner_distance
from checks.icstn.reference.recurrence import compose
from claimtest import Trial

VARIANTS: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "reversed": lambda update, state: compose(update, state, "right"),
    "inverted": lambda update, state: compose(to_parameters(to_matrix(update).inverse(), len(state)), state),
    "added": lambda update, state: update + state,
}


def departure(trial: Trial, *, variant: str, state: list[float], update: list[float]) -> dict[str, float]:
    """The corner distance, in pixels of a 32-pixel window, between the literal rule and `variant`."""
    p, dp = torch.tensor([state, update], dtype=torch.float64, device=trial.device)
    literal, other = compose(dp, p), VARIANTS[variant](dp, p)

    def draw() -> Figure:
        figure, (axis,) = panels(height=3.6)
        outline(axis, p, color="0.6", linestyle=":", label="before the update")
        outline(axis, literal, label="M(Δp) M(p)")
        outline(axis, other, linestyle="--", label=variant)
        axis.set(aspect="equal", adjustable="datalim", xlabel="x (pixels)", ylabel="y (pixels)")
        axis.invert_yaxis()
        figure.legend(loc="outside right center", frameon=False)
        return figure

    trial.figure("windows", draw, "The window that is sampled after one update, under each rule.")
    return {"distance": float(corner_distance(literal, other))}
