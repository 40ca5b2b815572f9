"""What the Karcher mean gains over one encoder, on embeddings whose errors are known."""

import torch
from torch.nn import functional

from checks.ensemble_infonce.alignment import apply_maps, procrustes, random_orthogonal
from checks.ensemble_infonce.karcher import geodesic, karcher_mean
from claimtest import Trial

POINTS = 2000


def exact_alignment(trial: Trial, *, members: int, dimension: int, noise: float = 0.0) -> dict[str, float]:
    """The largest angle between the aligned mean and the anchor, when f_m = R_m (z + noise)."""
    latents = functional.normalize(torch.randn(POINTS, dimension, dtype=torch.float64), dim=-1)
    # Orthogonal to single precision only; the factorisation makes them so to double.
    maps = torch.linalg.qr(random_orthogonal(members, dimension).double()).Q
    embeddings = apply_maps(maps, latents + noise * torch.randn(members, POINTS, dimension))
    mean = karcher_mean(apply_maps(procrustes(embeddings, embeddings[0]), embeddings))
    return {"largest_degrees": float(geodesic(mean, embeddings[0]).max().rad2deg())}


def noisy_members(
    trial: Trial, *, members: int, correlation: float, dimension: int = 8, noise: float = 0.05
) -> dict[str, float]:
    """The mean's squared angle to the truth, when aligned members err by `noise` on each coordinate.

    Small errors of variance s^2 and correlation rho should average to s^2 (rho + (1 - rho) / M);
    `predicted` is that, with s^2 = (dimension - 1) noise^2 across the sphere.
    """
    latents = functional.normalize(torch.randn(POINTS, dimension), dim=-1)
    common, own = torch.randn(POINTS, dimension), torch.randn(members, POINTS, dimension)
    errors = noise * (correlation**0.5 * common + (1 - correlation) ** 0.5 * own)
    mean = karcher_mean(functional.normalize(latents + errors, dim=-1))
    return {
        "squared_error": float(geodesic(mean, latents).square().mean()),
        "predicted": (dimension - 1) * noise**2 * (correlation + (1 - correlation) / members),
    }
