"""Test error on perturbed digits."""

import torch
from matplotlib.figure import Figure

from checks.common.plots import image_rows
from checks.icstn.reference.digit_training import (
    SIGMA,
    Recipe,
    model_inputs,
    split_digits,
    trained_classifier,
)
from checks.icstn.subjects import evaluation_stream
from claimtest import Trial, cached

_PASSES = 3
_BATCH = 200
_NAMES = {"stn": "STN", "c-stn": "c-STN", "ic-stn": "IC-STN"}


def error_rate(
    trial: Trial,
    *,
    family: str,
    steps: int,
    source: str,
    iterations: int,
    order: str = "left",
    sigma: float = SIGMA,
) -> dict[str, float]:
    """Train on 8,000 digits, and test on three fresh perturbations of each of the other 2,000.

    An input whose scores are not finite counts as an error, and towards `diverged`.
    """
    # CNN and STN compose no warps, so one model serves both orders.
    composes = family in ("c-stn", "ic-stn")
    recipe = Recipe(family, steps, source, order if composes else "left", iterations, sigma)

    def draw() -> Figure:
        digits, _ = split_digits(trial, held_out=True)
        inputs = model_inputs(digits[:10], source, evaluation_stream(trial), sigma)
        stages = trained_classifier(trial, recipe).stages(*inputs)
        rows = {"digit": digits[:10], "perturbed": stages[0]}
        return image_rows(rows | {f"step {k}": images for k, images in enumerate(stages[1:], 1)})

    if steps:
        caption = f"{_NAMES[family]} on the {source} source, step by step. The classifier sees the last row."
        trial.figure("steps", draw, caption)
    return _evaluate(trial, recipe, int(trial.rng.integers(2**31)))


@cached
def _evaluate(trial: Trial, recipe: Recipe, stream_seed: int) -> dict[str, float]:
    model = trained_classifier(trial, recipe)
    digits, labels = split_digits(trial, held_out=True)
    stream = torch.Generator().manual_seed(stream_seed)
    batches = digits.split(_BATCH) * _PASSES
    scores = torch.cat(
        [model(*model_inputs(batch, recipe.source, stream, recipe.sigma)) for batch in batches]
    )
    diverged = ~scores.isfinite().all(1)
    wrong = diverged | (scores.argmax(1) != labels.repeat(_PASSES))
    return {
        "error": float(wrong.double().mean()),
        "diverged": float(diverged.double().mean()),
        "parameters": sum(parameter.numel() for parameter in model.parameters()),
    }
