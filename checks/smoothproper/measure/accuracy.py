"""How well a method registers unseen pairs with known deformations. Errors are in full-resolution pixels."""

from typing import Any

from checks.smoothproper import metrics
from checks.smoothproper.losses import diffusion
from checks.smoothproper.measure.methods import estimate
from checks.smoothproper.measure.pictures import REGISTRATION_CAPTION, registration_figure
from checks.smoothproper.pairs import DISPLACEMENT
from checks.smoothproper.splits import HELD_OUT_SIZE, held_out
from claimtest import Trial

_LANDMARKS = 50


def registration(
    trial: Trial,
    *,
    method: str,
    scene: str = "fundus",
    part: str = "test",
    count: int = 32,
    displacement: float = DISPLACEMENT,
    **options: Any,
) -> dict[str, float]:
    """Measure TRE at landmarks on vessels, its AUC, the share of folded pixels, and mean |grad flow|^2.

    `options` are those of `methods.load`.
    """
    pairs = held_out(trial, scene=scene, part=part, count=count, displacement=displacement)
    landmarks = metrics.vessel_landmarks(pairs.distance, _LANDMARKS, trial.rng)
    flow, diverged = estimate(trial, pairs, method, size=HELD_OUT_SIZE // 2, **options)
    errors = metrics.pair_errors(flow, pairs.flow, landmarks)
    trial.figure("registration", lambda: registration_figure(pairs, flow), REGISTRATION_CAPTION)
    return {
        "tre": float(errors.mean()),
        "auc": metrics.auc(errors.numpy()),
        "folded": metrics.folded_share(flow),
        "roughness": float(diffusion(flow)),
        "diverged": float(diverged),
    }


def blank_regions(trial: Trial, *, method: str, distance: float, **options: Any) -> dict[str, float]:
    """Measure the flow's error on vessel trees, within two pixels of `distance` from the nearest vessel."""
    pairs = held_out(trial, scene="trees")
    flow, diverged = estimate(trial, pairs, method, size=HELD_OUT_SIZE // 2, **options)
    inner = (..., slice(metrics.BORDER, -metrics.BORDER), slice(metrics.BORDER, -metrics.BORDER))
    band = (pairs.distance[:, 0][inner] - distance).abs() <= 2
    if not band.any():
        raise ValueError(f"no pixel of the test pairs lies {distance} pixels from the nearest vessel")
    trial.figure("registration", lambda: registration_figure(pairs, flow), REGISTRATION_CAPTION)
    error = metrics.error_map(flow, pairs.flow)[inner][band].mean()
    return {"error": float(error), "diverged": float(diverged)}
