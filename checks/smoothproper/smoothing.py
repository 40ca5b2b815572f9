"""The v step of Eq. 6: a Gaussian blur, a fixed-point iteration and an exact solve.

The subproblem's optimality condition is (s + 1) v - sigma^2 Laplacian(v) = 2 u, with u = B^T q,
s = sum_i q_i and sigma^2 = 2 alpha beta. For s = 1, a Gaussian of width sigma matches it at low
frequencies. Borders reflect. Shapes: u and v (batch, *grid, d), s (batch, *grid, 1).
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import torch
from scipy import linalg, ndimage
from torch import Tensor
from torch.nn import functional


class NoMinimumError(ArithmeticError):
    """The v subproblem is unbounded below, as happens when s falls far enough under -1."""


@lru_cache(maxsize=256)
def _gaussian_matrix(size: int, sigma: float, dtype: torch.dtype, device: torch.device) -> Tensor:
    weights = ndimage.gaussian_filter1d(np.eye(size), sigma, mode="reflect")
    return torch.tensor(weights, dtype=dtype, device=device)


def blur(u: Tensor, *, sigma: float) -> Tensor:
    """Blur along every grid axis, with unit gain. This is the paper's stand-in for the v step."""
    for axis in range(1, u.ndim - 1):
        matrix = _gaussian_matrix(u.shape[axis], sigma, u.dtype, u.device)
        u = (u.movedim(axis, -1).contiguous() @ matrix).movedim(-1, axis)
    return u


def _neighbour_sum(v: Tensor) -> Tensor:
    padded = functional.pad(v, (0, 0, 1, 1, 1, 1))
    return padded[:, 2:, 1:-1] + padded[:, :-2, 1:-1] + padded[:, 1:-1, 2:] + padded[:, 1:-1, :-2]


def _diagonal(s: Tensor, sigma: float) -> Tensor:
    return s + 1 + sigma**2 * _neighbour_sum(torch.ones_like(s))


def fixed_point(u: Tensor, s: Tensor, *, sigma: float, iterations: int = 200) -> Tensor:
    """Approach the minimiser on a plane grid by Jacobi iteration from u; converges when s > -1."""
    diagonal = _diagonal(s, sigma)
    v = u
    for _ in range(iterations):
        v = (2 * u + sigma**2 * _neighbour_sum(v)) / diagonal
    return v


def solve(u: Tensor, s: Tensor, *, sigma: float) -> Tensor:
    """Minimise the v subproblem on a plane grid exactly, by a sparse (banded) Cholesky factorisation.

    Raises `NoMinimumError` where the system is not positive definite.
    """
    v: Tensor = _BandedSolve.apply(2 * u, _diagonal(s, sigma), sigma**2)
    return v


def _substitute(factor: np.ndarray, right: Tensor) -> Tensor:
    columns = right.detach().reshape(-1, right.shape[-1]).cpu().numpy()
    solution = linalg.cho_solve_banded((factor, True), columns, check_finite=False)
    return torch.from_numpy(solution).to(right).reshape(right.shape)


class _BandedSolve(torch.autograd.Function):
    """Solve diagonal * v - weight * (sum of v's neighbours) = right, with the batch as one system."""

    @staticmethod
    def forward(ctx: Any, right: Tensor, diagonal: Tensor, weight: float) -> Tensor:
        batch, height, width, _ = right.shape
        bands = np.zeros((batch, height, width, width + 1))
        bands[..., 0] = diagonal.detach().cpu().numpy()[..., 0]
        bands[:, :, :-1, 1] = -weight
        bands[:, :-1, :, width] = -weight
        try:
            ctx.factor = linalg.cholesky_banded(
                bands.reshape(-1, width + 1).T, lower=True, overwrite_ab=True, check_finite=False
            )
        except linalg.LinAlgError as error:
            raise NoMinimumError("the v subproblem has no minimum: the coefficients sum too low") from error
        v = _substitute(ctx.factor, right)
        ctx.save_for_backward(v)
        return v

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        adjoint = _substitute(ctx.factor, gradients[0])
        return adjoint, -(adjoint * ctx.saved_tensors[0]).sum(-1, keepdim=True), None


V_STEPS: dict[str, Callable[..., Tensor]] = {
    "blur": lambda u, s, *, sigma: blur(u, sigma=sigma),
    "fixed_point": fixed_point,
    "solve": solve,
}
