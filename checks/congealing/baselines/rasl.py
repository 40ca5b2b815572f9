"""RASL (Peng et al.), and PSSV, which leaves its largest singular values unshrunk."""

import torch
from torch import Tensor
from torch.nn import functional

from checks.congealing.baselines.pyramid import Level, Update, unit_linearise

GROWTH = 1.25
TOLERANCE = 1e-2
MOST_STEPS = 60


def _eigenpairs(gram: Tensor) -> tuple[Tensor, Tensor]:
    try:
        return torch.linalg.eigh(gram)
    except torch.linalg.LinAlgError:
        # Pixels that are blank in every image give many zero eigenvalues, on which float32 can fail.
        values, vectors = torch.linalg.eigh(gram.double())
        return values.to(gram), vectors.to(gram)


def shrink_singular_values(matrix: Tensor, threshold: float, *, spared: int = 0) -> Tensor:
    """Lower all but the `spared` largest singular values by `threshold`, stopping at zero.

    Works from the smaller Gram matrix, which is several times faster than a singular value decomposition.
    """
    if matrix.shape[0] > matrix.shape[1]:
        return shrink_singular_values(matrix.T, threshold, spared=spared).T
    squares, vectors = _eigenpairs(matrix @ matrix.T)
    kept = (1 - threshold / squares.clamp(min=1e-20).sqrt()).clamp(min=0)
    kept[len(kept) - spared :] = 1
    vectors = vectors[:, kept > 0]
    return (vectors * kept[kept > 0]) @ (vectors.T @ matrix)


def decompose(
    rows: Tensor, tangents: Tensor, *, sparsity: float, spared: int
) -> tuple[Tensor, Tensor, Tensor]:
    """Minimise |A|_* + lambda |E|_1 subject to D + Q delta = A + E, by inexact augmented Lagrangian.

    lambda is `sparsity` / sqrt(p). Shapes: rows D (n, p), orthonormal tangents Q (n, k, p); returns A and E
    (n, p), and delta (n, k).
    """
    weight = sparsity / rows.shape[1] ** 0.5
    gram = rows @ rows.T if len(rows) < rows.shape[1] else rows.T @ rows
    largest = max(float(_eigenpairs(gram)[0][-1]), 1e-12) ** 0.5
    dual = rows / max(largest, float(rows.abs().max()) / weight)
    mu = GROWTH / largest
    moved, sparse = rows, torch.zeros_like(rows)
    for _ in range(MOST_STEPS):
        slack = dual / mu
        low_rank = shrink_singular_values(moved - sparse + slack, 1 / mu, spared=spared)
        sparse = functional.softshrink(moved - low_rank + slack, weight / mu)
        model = low_rank + sparse
        delta = (model - rows - slack)[:, None] @ tangents.mT
        moved = rows + (delta @ tangents)[:, 0]
        gap = moved - model
        dual = dual + mu * gap
        mu *= GROWTH
        if gap.norm() <= TOLERANCE * rows.norm():
            break
    return low_rank, sparse, delta[:, 0]


def rasl(*, sparsity: float = 2.0, spared: int = 0) -> Update:
    """Align by making the stack a low-rank matrix plus a sparse one."""

    def update(images: Tensor, warps: Tensor, level: Level) -> Tensor:
        rows, tangents, upper = unit_linearise(images, warps, level)
        _, _, delta = decompose(rows, tangents, sparsity=sparsity, spared=spared)
        return torch.linalg.solve(upper, delta)

    return update


def pssv(*, sparsity: float = 2.0) -> Update:
    """RASL on the partial sum of singular values, with a target rank of one."""
    return rasl(sparsity=sparsity, spared=1)
