"""Whether the layer can produce a flow in a volume, with the basis of a plane or of a volume."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from checks.common.plots import image_rows
from checks.common.training import Adam
from checks.smoothproper.basis import ConditionalBasis
from checks.smoothproper.layer import smooth_proper
from checks.smoothproper.smoothing import blur
from claimtest import Trial


def volume_fit(trial: Trial, *, components: int, flat: bool = False, size: int = 8) -> dict[str, float]:
    """Fit p and the basis MLPs directly to a smooth 3-D flow, with every spatial operation in 3-D.

    Each basis vector has `components` entries. `error` is the length of what is left over that of the
    flow, whose three components are equally large, unless it is `flat` and has no third.
    `basis_outputs` counts the numbers in the basis.
    """
    target = blur(torch.from_numpy(trial.rng.normal(size=(1, size, size, size, 3))).float(), sigma=3)
    target = target / target.square().mean((1, 2, 3), keepdim=True).sqrt() / 2
    if flat:
        target[..., 2] = 0
    basis = ConditionalBasis(4 * 3**components, components)
    logits = nn.Parameter(torch.zeros(1, size, size, size, len(basis.start)))

    def flow() -> Tensor:
        p = functional.softplus(logits) / len(basis.start)
        return functional.pad(smooth_proper(p, basis(1.0), rounds=6, sigma=1.0), (0, 3 - components))

    adam = Adam({basis: 0.001, nn.ParameterList([logits]): 0.03})
    for _ in range(50):
        adam.step((flow() - target).square().sum())
    fitted = flow().detach()
    rows = {"Wanted": target[0, size // 2].movedim(-1, 0), "Fitted": fitted[0, size // 2].movedim(-1, 0)}
    trial.figure(
        "components",
        lambda: image_rows(rows, titles=["x", "y", "z"], cmap="RdBu_r", vmin=-1, vmax=1),
        "The three components of the flow in the volume's middle slice. White is zero.",
    )
    return {"error": float((fitted - target).norm() / target.norm()), "basis_outputs": basis.start.numel()}
