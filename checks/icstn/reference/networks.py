"""The layers of the digit networks: the authors' own, and cheaper ones of the same size for training here."""

from torch import nn

from checks.common.warps import HOMOGRAPHY

DIGIT_SIZE = (28, 28)
GLIMPSE_SIZE = (14, 14)
CLASSES = 10

# Hidden widths that keep the predictors' total near the authors' 26,792, by the number of predictors.
_PREDICTOR_WIDTHS = {1: (100, 64), 2: (56, 36), 4: (30, 20)}


def authors_predictor() -> nn.Module:
    """The predictor of the authors' code, on 28 x 28 views: 26,792 parameters."""
    return nn.Sequential(
        nn.Conv2d(1, 4, 7),
        nn.ReLU(),
        nn.Conv2d(4, 8, 7),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Flatten(),
        nn.Linear(8 * 8 * 8, 48),
        nn.ReLU(),
        _identity_head(48),
    )


def authors_classifier() -> nn.Module:
    """The classifier of the authors' code: 12,256 parameters."""
    return nn.Sequential(nn.Conv2d(1, 3, 9), nn.ReLU(), nn.Flatten(), nn.Linear(3 * 20 * 20, CLASSES))


def authors_cnn() -> nn.Module:
    """The baseline of the authors' code, with no transformer: 39,079 parameters."""
    return nn.Sequential(
        nn.Conv2d(1, 3, 3),
        nn.ReLU(),
        nn.Conv2d(3, 6, 3),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(6, 9, 3),
        nn.ReLU(),
        nn.Conv2d(9, 12, 3),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(12 * 8 * 8, 48),
        nn.ReLU(),
        nn.Linear(48, CLASSES),
    )


def small_predictor(*, one_of: int = 1) -> nn.Module:
    """A perceptron on 14 x 14 views, narrowed so that `one_of` of them (1, 2 or 4) share one budget."""
    first, second = _PREDICTOR_WIDTHS[one_of]
    return nn.Sequential(
        nn.Flatten(),
        nn.Linear(GLIMPSE_SIZE[0] * GLIMPSE_SIZE[1], first),
        nn.ReLU(),
        nn.Linear(first, second),
        nn.ReLU(),
        _identity_head(second),
    )


def small_classifier() -> nn.Module:
    """One convolution and one linear layer, like the authors' classifier, but strided."""
    return nn.Sequential(
        nn.Conv2d(1, 28, 8, stride=4), nn.ReLU(), nn.Flatten(), nn.Linear(28 * 6 * 6, CLASSES)
    )


def small_cnn() -> nn.Module:
    """The baseline with no transformer, as large as a predictor and a classifier together."""
    return nn.Sequential(
        nn.Conv2d(1, 16, 6, stride=2),
        nn.ReLU(),
        nn.MaxPool2d(2),
        nn.Conv2d(16, 32, 3),
        nn.ReLU(),
        nn.Flatten(),
        nn.Linear(32 * 4 * 4, 64),
        nn.ReLU(),
        nn.Linear(64, CLASSES),
    )


def _identity_head(width: int) -> nn.Module:
    """A last layer of zeros, so that training starts from the identity warp."""
    head = nn.Linear(width, HOMOGRAPHY)
    nn.init.zeros_(head.weight)
    nn.init.zeros_(head.bias)
    return head
