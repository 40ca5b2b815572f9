"""The one training loop that every model gets."""

from collections.abc import Callable, Mapping

import torch
from torch import Tensor, nn

_WARM_UP = 50


def minimise(
    loss: Callable[[], Tensor], rates: Mapping[nn.Module, float], *, iterations: int, clip: float
) -> None:
    """Run Adam on fresh batches of `loss`, with a peak learning rate for each module.

    The rate rises over 50 iterations and falls to zero over the second half. The gradient's norm is clipped
    at `clip`, since one sample near a singular warp can dwarf the rest of its batch.
    """
    groups = [{"params": list(module.parameters()), "lr": rate} for module, rate in rates.items()]
    parameters = [parameter for module in rates for parameter in module.parameters()]
    adam = torch.optim.Adam(groups, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        adam, lambda done: min((done + 1) / _WARM_UP, 1, 2 - 2 * done / max(iterations, 1))
    )
    for _ in range(iterations):
        adam.zero_grad()
        loss().backward()
        nn.utils.clip_grad_norm_(parameters, clip)
        adam.step()
        schedule.step()
