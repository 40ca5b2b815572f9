"""Trained models, cached so that all claims share them."""

from typing import Any

import torch
from torch import Tensor

from checks.congealing.frame import view
from checks.congealing.method.autoencoder import AutoEncoder
from checks.congealing.method.objective import complexity
from checks.congealing.method.training import AUTOENCODER_RATE, BATCH, BETAS, Settings, rate_scale, train
from claimtest import cached

WATCHED = 64
CHECKPOINTS = 15


@cached
def congealed(images: Tensor, settings: Settings, *, seed: int, device: str) -> dict[str, Any]:
    """Run the method on a stack (n, 1, s, s). Everything returned is on the CPU.

    Returns `warps` (n, 3, 3), the weights of the `aligner` and `autoencoder`, and a `history`: the `step`,
    the `warps` of the first 64 images and their mean `complexity` at evenly spaced checkpoints.
    """
    images = images.to(device)
    watched = images[:WATCHED]
    history = []
    for model in train(images, settings, seed=seed):
        if model.steps_done % max(1, settings.steps // CHECKPOINTS) == 0:
            warps = model.align(watched)
            with torch.no_grad():
                cost = float(model.complexity(view(watched, warps)).mean())
            history.append({"step": model.steps_done, "warps": warps.cpu(), "complexity": cost})
    return {
        "warps": model.align(images).cpu(),
        "aligner": model.aligner.cpu().state_dict(),
        "autoencoder": model.autoencoder.cpu().state_dict(),
        "history": history,
    }


@cached
def fitted_autoencoder(frames: Tensor, settings: Settings, *, seed: int, device: str) -> dict[str, Tensor]:
    """The weights of a fresh auto-encoder, trained to minimise C on fixed frames (n, 1, 40, 40)."""
    frames = frames.to(device)
    torch.manual_seed(seed)
    network = AutoEncoder(settings.code_size).to(device)
    optimiser = torch.optim.Adam(network.parameters(), betas=BETAS, fused=True)
    for step in range(settings.steps):
        optimiser.param_groups[0]["lr"] = AUTOENCODER_RATE * rate_scale(step, settings.steps)
        batch = frames[torch.randint(len(frames), (BATCH,))]
        rebuilt, codes = network(batch)
        optimiser.zero_grad()
        complexity(batch, rebuilt, codes, gamma=settings.gamma, exponent=settings.exponent).mean().backward()
        optimiser.step()
    return network.cpu().state_dict()
