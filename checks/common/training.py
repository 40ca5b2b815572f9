"""The training step that every paper's networks take."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn


class Adam:
    """Adam with a peak learning rate for each module. With `clip`, the gradient's norm is capped there."""

    def __init__(
        self,
        rates: Mapping[nn.Module, float],
        *,
        betas: tuple[float, float] = (0.9, 0.999),
        clip: float | None = None,
    ) -> None:
        self._peaks = list(rates.values())
        self._clip = clip
        self._parameters = [parameter for module in rates for parameter in module.parameters()]
        groups = [{"params": module.parameters()} for module in rates]
        self._optimiser = torch.optim.Adam(groups, betas=betas, fused=True)

    def step(self, loss: Tensor, share: float = 1.0) -> None:
        """Descend `loss` once, at this share of the peak rates."""
        for group, peak in zip(self._optimiser.param_groups, self._peaks, strict=True):
            group["lr"] = peak * share
        loss.backward()
        if self._clip is not None:
            nn.utils.clip_grad_norm_(self._parameters, self._clip)
        self._optimiser.step()
        self._optimiser.zero_grad()


def weights_of(module: nn.Module) -> dict[str, Tensor]:
    """A copy of the module's state on the CPU, fit for `claimtest.cached` to store."""
    return {name: value.cpu().contiguous().clone() for name, value in module.state_dict().items()}
