"""The baselines by name, and their results, cached so that all claims share them."""

from collections.abc import Callable

from torch import Tensor

from checks.congealing.baselines.entropy import entropy
from checks.congealing.baselines.grasta import grasta
from checks.congealing.baselines.least_squares import least_squares
from checks.congealing.baselines.pyramid import SCHEDULES, Update, descend
from checks.congealing.baselines.rasl import pssv, rasl
from claimtest import cached

BASELINES: dict[str, Callable[[], Update]] = {
    "rasl": rasl,
    "pssv": pssv,
    "t-grasta": grasta,
    "least-squares": least_squares,
    "entropy": entropy,
}


@cached
def baseline_warps(images: Tensor, name: str, *, parameters: int, schedule: str, device: str) -> Tensor:
    """The warps (n, 3, 3), on the CPU, that a baseline finds for images (n, 1, s, s)."""
    if schedule not in SCHEDULES:
        raise ValueError(f"unknown schedule `{schedule}`; choose from {', '.join(SCHEDULES)}")
    *_, warps = descend(
        images.to(device), BASELINES[name](), parameters=parameters, levels=SCHEDULES[schedule]
    )
    return warps.cpu()
