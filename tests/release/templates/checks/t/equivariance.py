"""An equivariance test: shifting a network's input should shift its output alike."""

from typing import Literal

import torch
from torch import nn

from claimtest import Trial
from claimtest.probes import equivariance_error


def measure(trial: Trial, *, padding: Literal["zeros", "circular"]) -> dict[str, float]:
    """Run once, for one seed. A check only measures; the claim's rule does the judging."""
    # torch's own generator is already seeded for this trial.
    network = nn.Sequential(
        nn.Conv2d(1, 8, 3, padding=1, padding_mode=padding),
        nn.ReLU(),
        nn.Conv2d(8, 1, 3, padding=1, padding_mode=padding),
    )
    network.to(trial.device, torch.float64).eval()
    images = torch.randn(4, 1, 16, 16, dtype=torch.float64).to(trial.device)
    offset = trial.rng.integers(1, 16, size=2).tolist()

    def shift(batch: torch.Tensor) -> torch.Tensor:
        return batch.roll(offset, dims=(2, 3))

    # A fourth argument says how the output should move, if not as the input does.
    return {"error": equivariance_error(network, images, shift)}
