"""The unrolled layer: K rounds of a q step and a v step, under a falling alpha."""

from collections.abc import Iterator, Sequence

import numpy as np
from torch import Tensor

from checks.smoothproper.coefficients import Q_STEPS, flow_operators, solve_flow
from checks.smoothproper.smoothing import V_STEPS, blur


def alpha_schedule(rounds: int, last_weight: float = 1.0) -> list[float]:
    """Return K alphas, whose coupling weights 1 / (2 alpha) rise geometrically from 0.003 to the last."""
    if rounds < 1:
        raise ValueError(f"the layer needs at least one round, not {rounds}")
    return [float(0.5 / weight) for weight in np.geomspace(0.003, last_weight, rounds)]


def alternate(
    p: Tensor, v: Tensor, basis: Tensor, *, alphas: Sequence[float], sigma: float, q_step: str, v_step: str
) -> Iterator[tuple[Tensor, Tensor]]:
    """Yield (q, v) after each round, starting from the flow v.

    Every round smooths by the same sigma, so its beta is sigma^2 / (2 alpha).
    """
    for alpha in alphas:
        q = Q_STEPS[q_step](p, v, basis, alpha=alpha)
        v = V_STEPS[v_step](q @ basis, q.sum(-1, keepdim=True), sigma=sigma)
        yield q, v


def smooth_proper(
    p: Tensor,
    basis: Tensor,
    *,
    rounds: int,
    sigma: float,
    last_weight: float = 1.0,
    q_step: str = "exact",
    v_step: str = "blur",
    directional: bool = True,
) -> Tensor:
    """Turn coefficients p (batch, *grid, m) into a flow (batch, *grid, d), starting from v = B^T p."""
    alphas = alpha_schedule(rounds, last_weight)
    v = proposal = p @ basis
    if (q_step, v_step) == ("exact", "blur"):
        # A blur reads q only through B^T q, which is much cheaper to find than q.
        for operator in flow_operators(basis, alphas, directional=directional):
            v = blur(solve_flow(proposal, v, operator), sigma=sigma)
        return v
    if not directional:
        raise ValueError("the directional term can be removed only with q_step `exact` and v_step `blur`")
    *_, (_, v) = alternate(p, v, basis, alphas=alphas, sigma=sigma, q_step=q_step, v_step=v_step)
    return v
