"""Our aid to training: start with spare keypoints, and keep those that the reconstruction needs.

Which object a map follows is settled by its random start, and no gradient moves it to another. Without
spares, two maps often follow one object. Nothing here sees a label.
"""

import torch
from torch import Tensor

from checks.equivariance.method.network import AutoEncoder


@torch.no_grad()
def choose(model: AutoEncoder, frames: Tensor, count: int) -> list[int]:
    """Greedily, the keypoints whose shuffling hurts the reconstruction most and that differ from those chosen."""
    latents, others = model.encode(frames), frames.roll(1, dims=0)

    def error(points: Tensor) -> Tensor:
        return (model.logits(points, others).sigmoid() - frames).square().mean()

    own = torch.eye(latents.shape[1], dtype=torch.bool, device=latents.device).unsqueeze(-1)
    harm = torch.stack([error(torch.where(one, latents.roll(1, dims=0), latents)) for one in own]) - error(
        latents
    )
    score = harm.clamp(min=1e-9)
    chosen: list[int] = []
    for _ in range(count):
        chosen.append(int(score.argmax()))
        # Two keypoints on one object keep their distance, to within a cell or two.
        gaps = latents - latents[:, chosen[-1:]]
        drift = (gaps - gaps.median(0).values).square().sum(-1)
        score *= (1 - (-drift / 8).exp()).mean(0) ** 4
        score[chosen] = -1
    return chosen


def inherit(narrow: AutoEncoder, wide: AutoEncoder, chosen: list[int], total: int) -> None:
    """Copy the weights of the `chosen` among `total` keypoints. On an axis, keypoints precede other channels."""
    weights = wide.state_dict()
    for name, target in narrow.state_dict().items():
        for axis, (have, want) in enumerate(zip(weights[name].shape, target.shape, strict=True)):
            if have != want:
                kept = torch.tensor([*chosen, *range(total, have)], device=target.device)
                weights[name] = weights[name].index_select(axis, kept)
    narrow.load_state_dict(weights)
