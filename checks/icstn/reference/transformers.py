"""The four families of digit classifier: CNN, stacked STN, c-STN and IC-STN."""

from collections.abc import Sequence

from torch import Tensor, nn

from checks.common.warps import sample, to_matrix
from checks.icstn.reference import networks
from checks.icstn.reference.recurrence import unroll


class Compositional(nn.Module):
    """Keeps the source and passes on the warp: K predictions, and K + 1 samples of the source.

    With the same module at every step this is IC-STN, with different ones c-STN, and with none a plain CNN.
    """

    def __init__(
        self,
        predictors: Sequence[nn.Module],
        classifier: nn.Module,
        *,
        glimpse: tuple[int, int] = networks.GLIMPSE_SIZE,
        order: str = "left",
    ) -> None:
        super().__init__()
        self.predictors = nn.ModuleList(predictors)
        self.classifier = classifier
        self.glimpse = glimpse
        self.order = order

    def states(self, source: Tensor, start: Tensor) -> list[Tensor]:
        """The warps p_0 .. p_K. Shapes: source (n, 1, 28, 28), start and each state (n, 8)."""
        return unroll(
            lambda state: sample(source, to_matrix(state), self.glimpse), self.predictors, start, self.order
        )

    def stages(self, source: Tensor, start: Tensor) -> list[Tensor]:
        """The image before each step, and the one that the classifier gets."""
        return [sample(source, to_matrix(state)) for state in self.states(source, start)]

    def forward(self, source: Tensor, start: Tensor) -> Tensor:
        return self.classifier(sample(source, to_matrix(self.states(source, start)[-1])))


class Stacked(nn.Module):
    """Passes on the image: each transformer resamples what the one before it produced."""

    def __init__(self, predictors: Sequence[nn.Module], classifier: nn.Module) -> None:
        super().__init__()
        self.predictors = nn.ModuleList(predictors)
        self.classifier = classifier

    def stages(self, source: Tensor, start: Tensor) -> list[Tensor]:
        """The image before each step, and the one that the classifier gets."""
        images = [sample(source, to_matrix(start))]
        identity = to_matrix(start.new_zeros(start.shape))
        for predictor in self.predictors:
            update = predictor(sample(images[-1], identity, networks.GLIMPSE_SIZE))
            images.append(sample(images[-1], to_matrix(update)))
        return images

    def forward(self, source: Tensor, start: Tensor) -> Tensor:
        return self.classifier(self.stages(source, start)[-1])


def build(family: str, steps: int, order: str = "left") -> Compositional | Stacked:
    """An untrained "cnn", "stn", "c-stn" or "ic-stn" of about 39,000 parameters."""
    if family == "cnn":
        return Compositional([], networks.small_cnn())
    classifier = networks.small_classifier()
    if family == "ic-stn":
        return Compositional([networks.small_predictor()] * steps, classifier, order=order)
    predictors = [networks.small_predictor(one_of=steps) for _ in range(steps)]
    if family == "c-stn":
        return Compositional(predictors, classifier, order=order)
    if family == "stn":
        return Stacked(predictors, classifier)
    raise ValueError(f"unknown family `{family}`; choose cnn, stn, c-stn or ic-stn")
