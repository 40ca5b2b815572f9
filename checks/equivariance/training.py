"""One training loop, for the method and its baselines. It sees frames and no labels."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from checks.common.training import Adam, weights_of
from checks.equivariance.baselines.antialiased import AntiAliasedEncoder
from checks.equivariance.baselines.group import GroupEncoder
from checks.equivariance.baselines.keypoint import KeypointCNN
from checks.equivariance.baselines.vector import VectorAutoEncoder
from checks.equivariance.method.design import Design
from checks.equivariance.method.network import AutoEncoder, Network
from checks.equivariance.method.pruning import choose, inherit
from claimtest import cached

BATCH = 8
MODELS: dict[str, Callable[[Design, Tensor, bool], AutoEncoder]] = {
    "method": Network,
    "keypoint": KeypointCNN,
    "vector": VectorAutoEncoder,
    "group": lambda design, frames, periodic: Network(
        design, frames, periodic, GroupEncoder(design.keypoints)
    ),
    "antialiased": lambda design, frames, periodic: Network(
        design, frames, periodic, AntiAliasedEncoder(design.keypoints)
    ),
}
LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "cross-entropy": functional.binary_cross_entropy_with_logits,
    "l2": lambda logits, frames: functional.mse_loss(logits.sigmoid(), frames),
}


def descend(
    model: torch.nn.Module, loss: Callable[[Tensor], Tensor], count: int, steps: int, rate: float
) -> None:
    """Adam on `loss(indices of a batch)`, at a rate that falls to zero over the last third."""
    adam = Adam({model: rate}, betas=(0.9, 0.99))
    for step in range(steps):
        adam.step(loss(torch.randperm(count)[:BATCH]), min(1, 3 * (1 - step / steps)))
    model.eval()


@cached
def train(frames: Tensor, design: Design, periodic: bool, start: int) -> dict[str, Any]:
    """The `weights` of one start, and its `loss` on all the frames, which is infinite if it diverged."""
    torch.manual_seed(start)
    frames = frames.contiguous(memory_format=torch.channels_last)
    loss = LOSSES[design.loss]

    def build(keypoints: int) -> AutoEncoder:
        return MODELS[design.model](replace(design, keypoints=keypoints), frames, periodic).to(frames.device)

    def run(model: AutoEncoder, steps: int) -> None:
        descend(
            model, lambda batch: loss(model(frames[batch]), frames[batch]), len(frames), steps, design.rate
        )

    model, early = build(design.keypoints), 0
    if design.spare and "vector" not in (design.model, design.bottleneck):
        wide, early = build(design.keypoints + design.spare), design.steps // 4
        run(wide, early)
        inherit(model, wide, choose(wide, frames[:32], design.keypoints), design.keypoints + design.spare)
    run(model, design.steps - early)
    with torch.no_grad():
        final = loss(model(frames), frames).nan_to_num(nan=torch.inf, posinf=torch.inf)
    return {"weights": weights_of(model), "loss": final}
