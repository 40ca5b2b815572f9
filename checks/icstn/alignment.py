"""Planar alignment error against the number of steps, in training and at test time."""

import torch
from matplotlib.figure import Figure
from torch import Tensor

from checks.common.plots import image_rows
from checks.icstn.drawing import SCENE_GREYS, error_curves
from checks.icstn.geometry import ERROR_CAP, corner_error
from checks.icstn.reference.planar import Training
from checks.icstn.reference.scene import Scene, load_scene
from checks.icstn.subjects import planar_subject
from claimtest import Trial, cached

_STARTS = 500
_FURTHEST = 8  # Times the trained depth.


def at_trained_depth(
    trial: Trial, *, depth: int, order: str = "left", sigma: float = 4.5, gain: float = 1.0
) -> dict[str, float]:
    """The error of a predictor that is trained through `depth` steps and run for as many."""
    aligner, start = planar_subject(trial, Training(depth, sigma, order), _STARTS, gain=gain)
    states = aligner.run(start, depth)

    def draw() -> Figure:
        rows = _ranked_views(aligner.scene, states, corner_error(start))
        titles = ["perturbed", *(f"step {k + 1}" for k in range(depth)), "target"]
        return image_rows(rows, titles=titles, **SCENE_GREYS)

    trial.figure("steps", draw, "The warp step by step, on three starts ranked by how far off they begin.")
    return _summarise(corner_error(states))


def beyond_trained_depth(
    trial: Trial,
    *,
    multiple: int,
    scale: float = 1.0,
    depth: int = 4,
    order: str = "left",
    sigma: float = 4.5,
    gain: float = 1.0,
) -> dict[str, float]:
    """The error after `multiple` times the trained `depth`, from starts at `scale` times `sigma`."""
    if not 1 <= multiple <= _FURTHEST:
        raise ValueError(f"`multiple` must be from 1 to {_FURTHEST}, not {multiple}")
    steps = multiple * depth
    states = _trajectories(trial, Training(depth, sigma, order), scale, gain)[: steps + 1].to(trial.device)
    errors = corner_error(states).cpu()

    def draw_views() -> Figure:
        shown = sorted({k for k in (0, 1, 2, 4, 8, 16) if k < steps} | {steps})
        rows = _ranked_views(load_scene(trial), states[shown], errors[-1])
        return image_rows(rows, titles=[*(f"step {k}" for k in shown), "target"], **SCENE_GREYS)

    size = "the trained perturbation" if scale == 1 else f"{scale:g} times the trained perturbation"
    caption = f"Error against steps at {size}, capped at 32 pixels. Grey lines are 100 of the 500 starts."
    trial.figure("errors", lambda: error_curves(errors, depth), caption)
    trial.figure("views", draw_views, "Three starts step by step, chosen by the rank of their last error.")
    return _summarise(errors)


@cached
def _trajectories(trial: Trial, training: Training, scale: float, gain: float) -> Tensor:
    """One long run serves every value of a sweep over `multiple`."""
    aligner, start = planar_subject(trial, training, _STARTS, gain=gain, scale=scale)
    # In slices, whose views fit in the processor's cache.
    return torch.cat([aligner.run(part, _FURTHEST * training.depth) for part in start.split(50)], dim=1).cpu()


def _ranked_views(scene: Scene, states: Tensor, errors: Tensor) -> dict[str, list[Tensor]]:
    """A row of views and the target, for three of the starts. Shapes: states (k, n, 6), errors (n,)."""
    ranked = errors.argsort().tolist()
    ranks = {"median": _STARTS // 2, "95th percentile": -_STARTS // 20, "worst": -1}
    return {label: [*scene.view(states[:, ranked[rank]]), scene.template[0]] for label, rank in ranks.items()}


def _summarise(errors: Tensor) -> dict[str, float]:
    """From errors (steps + 1, n): pixels at both ends, and the shares that end worse or at the cap."""
    first, last = errors[0], errors[-1]
    return {
        "start_error": float(first.mean()),
        "error": float(last.mean()),
        "median_error": float(last.median()),
        "worsened": float((last > first).double().mean()),
        "diverged": float((last >= ERROR_CAP).double().mean()),
    }
