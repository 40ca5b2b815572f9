"""The terms of Eq. 8, D + lambda C, for each image. Intensities run from 0 to 1; norms sum over pixels."""

import torch
from torch import Tensor


def distortion(frames: Tensor, reference: Tensor) -> Tensor:
    """D_i = |X_i - I_j|_1. Shapes: frames (n, 1, h, w), reference (1, h, w); returns (n,)."""
    return (frames - reference).abs().flatten(1).sum(dim=1)


def code_penalty(codes: Tensor, *, exponent: float) -> Tensor:
    """f(z) = w^T z, with w_l = l^k / sum_m m^k and k the `exponent`. Shapes: codes (n, b); returns (n,)."""
    weights = torch.arange(1, codes.shape[1] + 1, dtype=codes.dtype, device=codes.device) ** exponent
    return codes @ (weights / weights.sum())


def complexity(frames: Tensor, rebuilt: Tensor, codes: Tensor, *, gamma: float, exponent: float) -> Tensor:
    """C_i = |Dec(z_i) - X_i|_1 + gamma f(z_i), Eq. 7.

    Shapes: frames and rebuilt (n, 1, h, w), codes (n, b); returns (n,).
    """
    return distortion(frames, rebuilt) + gamma * code_penalty(codes, exponent=exponent)
