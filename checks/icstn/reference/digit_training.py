"""Classification of perturbed digits: the two input protocols, and training by cross-entropy alone."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from checks.common import warps
from checks.common.digits import load_digits
from checks.common.training import weights_of
from checks.icstn.reference.optimiser import minimise
from checks.icstn.reference.transformers import Compositional, Stacked, build
from claimtest import Trial, cached

SIGMA = 0.25
_HELD_OUT = 2000
_BATCH = 64
_CLASSIFIER_RATE = 1e-2
_PREDICTOR_RATE = 2e-3
_CLIP = 1.0


@dataclass(frozen=True)
class Recipe:
    """A model and its training. `source` and `sigma` are as in `model_inputs`."""

    family: str
    steps: int
    source: str
    order: str
    iterations: int
    sigma: float = SIGMA


def split_digits(trial: Trial, *, held_out: bool) -> tuple[Tensor, Tensor]:
    """Images and labels of the seed's 2,000 held-out digits, or of its other 8,000."""
    images, labels = load_digits(trial)
    shuffled = torch.from_numpy(np.random.default_rng(trial.seed).permutation(len(images)))
    chosen = shuffled[:_HELD_OUT] if held_out else shuffled[_HELD_OUT:]
    return images[chosen].to(trial.device), labels[chosen].to(trial.device)


def model_inputs(
    digits: Tensor, source: str, generator: torch.Generator, sigma: float = SIGMA
) -> tuple[Tensor, Tensor]:
    """Perturb digits (n, 1, 28, 28) by random homographies; return the model's source and starting warp.

    "raster" is the perturbed, cropped image with p = 0, which the authors' code gives to CNN and STN.
    "clean" is the untouched digit with the perturbation as p, which it gives to IC-STN.
    `sigma` is the deviation of each corner's noise and of their shared shift, in half-widths of the frame.
    """
    moves = warps.random_displacements(
        len(digits), corner_sd=sigma, shift_sd=sigma, generator=generator, device=digits.device
    )
    matrices = warps.fit_homography(moves)
    if source == "clean":
        return digits, warps.to_parameters(matrices, warps.HOMOGRAPHY)
    if source == "raster":
        return warps.sample(digits, matrices), digits.new_zeros(len(digits), warps.HOMOGRAPHY)
    raise ValueError(f"unknown source `{source}`; choose clean or raster")


def trained_classifier(trial: Trial, recipe: Recipe) -> Compositional | Stacked:
    """The seed's trained model, with its weights frozen."""
    model = build(recipe.family, recipe.steps, recipe.order)
    model.load_state_dict(_train(trial, recipe))
    return model.to(trial.device).requires_grad_(False)


@cached
def _train(trial: Trial, recipe: Recipe) -> dict[str, Tensor]:
    images, labels = split_digits(trial, held_out=False)
    torch.manual_seed(trial.seed)
    model = build(recipe.family, recipe.steps, recipe.order).to(trial.device)
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    # A stream apart from the initialisation's, so that all models of a seed meet the same batches.
    stream = torch.Generator().manual_seed(int(np.random.default_rng([trial.seed, 1]).integers(2**31)))

    def loss() -> Tensor:
        batch = torch.randint(len(images), (_BATCH,), generator=stream)
        logits = model(*model_inputs(images[batch], recipe.source, stream, recipe.sigma))
        return functional.cross_entropy(logits, labels[batch])

    rates = {model.classifier: _CLASSIFIER_RATE, model.predictors: _PREDICTOR_RATE}
    minimise(loss, rates, iterations=recipe.iterations, clip=_CLIP)
    return weights_of(model)
