"""The trained models as the checks meet them, with test inputs that training never drew."""

from dataclasses import dataclass, replace

import torch
from torch import Tensor

from checks.common.warps import sample, to_matrix
from checks.icstn.reference.digit_training import Recipe, model_inputs, split_digits, trained_classifier
from checks.icstn.reference.networks import GLIMPSE_SIZE
from checks.icstn.reference.planar import LinearAligner, Training, trained_aligner
from checks.icstn.reference.recurrence import Predictor, View
from checks.icstn.reference.scene import perturbations
from claimtest import Trial

DIGIT_STEPS = 4


@dataclass(frozen=True)
class Loop:
    """A trained IC-STN's recurrence on a batch of test inputs, whatever its task."""

    view: View
    predictor: Predictor
    start: Tensor
    steps: int
    order: str


def evaluation_stream(trial: Trial) -> torch.Generator:
    """A generator for test inputs: the same in every arm of a seed, and apart from those of training."""
    return torch.Generator().manual_seed(int(trial.rng.integers(2**31)))


def planar_subject(
    trial: Trial, training: Training, count: int, *, gain: float = 1.0, scale: float = 1.0
) -> tuple[LinearAligner, Tensor]:
    """The trained aligner with its updates multiplied by `gain`, and `count` starting states.

    The starts are drawn at `scale` times the perturbation of training. Controls use a gain other than 1.
    """
    aligner = trained_aligner(trial, training)
    start = perturbations(count, scale * training.sigma, aligner.weight, evaluation_stream(trial))
    return replace(aligner, weight=gain * aligner.weight, bias=gain * aligner.bias), start


def planar_loop(trial: Trial, training: Training, count: int, gain: float) -> Loop:
    """The planar aligner's trained steps."""
    aligner, start = planar_subject(trial, training, count, gain=gain)
    return Loop(aligner.scene.view, aligner.predict, start, training.depth, training.order)


def digit_loop(trial: Trial, source: str, iterations: int, count: int, gain: float) -> Loop:
    """The four steps of the digit classifier's transformer, on `count` held-out digits."""
    model = trained_classifier(trial, Recipe("ic-stn", DIGIT_STEPS, source, "left", iterations))
    digits, _ = split_digits(trial, held_out=True)
    images, start = model_inputs(digits[:count], source, evaluation_stream(trial))
    return Loop(
        lambda state: sample(images, to_matrix(state), GLIMPSE_SIZE),
        lambda views: gain * model.predictors[0](views),
        start,
        DIGIT_STEPS,
        "left",
    )
