"""IC-STN for planar alignment: one linear predictor, trained through K unrolled steps."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from checks.common.training import weights_of
from checks.common.warps import AFFINE
from checks.icstn.reference.optimiser import minimise
from checks.icstn.reference.recurrence import compose, unroll
from checks.icstn.reference.scene import WINDOW, Scene, load_scene, perturbations
from claimtest import Trial, cached

_BATCH = 32
_RATE = 4e-4
_CLIP = 0.05


@dataclass(frozen=True)
class Training:
    """How a planar predictor is trained: `depth` unrolled steps, on perturbations of `sigma` pixels."""

    depth: int = 4
    sigma: float = 4.5
    order: str = "left"
    iterations: int = 500


@dataclass(frozen=True)
class LinearAligner:
    """The predictor dp = W (view - template) + b on a scene. Shapes: weight (6, 1024), bias (6,).

    Subtracting the template only renames the bias, so this is a plain linear layer on the view.
    """

    scene: Scene
    weight: Tensor
    bias: Tensor
    order: str = "left"

    def predict(self, images: Tensor) -> Tensor:
        return functional.linear(self.scene.residual(images), self.weight, self.bias)

    def step(self, state: Tensor) -> Tensor:
        """One round of sampling, predicting and composing: (n, 6) to (n, 6)."""
        return compose(self.predict(self.scene.view(state)), state, self.order)

    def run(self, start: Tensor, steps: int) -> Tensor:
        """Every state from `start` (n, 6) on: (steps + 1, n, 6)."""
        return torch.stack(unroll(self.scene.view, [self.predict] * steps, start, self.order))


def trained_aligner(trial: Trial, training: Training) -> LinearAligner:
    """The seed's trained predictor on the seed's scene, in float64."""
    state = _train(trial, training)
    weight, bias = (state[name].to(trial.device, torch.float64) for name in ("weight", "bias"))
    return LinearAligner(load_scene(trial), weight, bias, training.order)


@cached
def _train(trial: Trial, training: Training) -> dict[str, Tensor]:
    """Start from zero, and minimise the squared parameters of the last state, whose target is p = 0."""
    scene = load_scene(trial, torch.float32)
    layer = nn.Linear(WINDOW**2, AFFINE, device=trial.device)
    nn.init.zeros_(layer.weight)
    nn.init.zeros_(layer.bias)
    aligner = LinearAligner(scene, layer.weight, layer.bias, training.order)

    def loss() -> Tensor:
        start = perturbations(_BATCH, training.sigma, scene.image)
        return aligner.run(start, training.depth)[-1].square().mean()

    # The shared weights act once a step; at the one-step rate, four-step training sometimes diverges.
    minimise(loss, {layer: _RATE / training.depth}, iterations=training.iterations, clip=_CLIP)
    return weights_of(layer)
