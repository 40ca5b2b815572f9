"""How near trained encoders come to Proposition 1 where the recovery theorem applies."""

import torch

from checks.ensemble_infonce.alignment import apply_maps, disagreement, procrustes
from checks.ensemble_infonce.pictures import embedding_rows, principal_plane
from checks.ensemble_infonce.synthetic import CONCENTRATION, train_pair
from claimtest import Trial


def residual(trial: Trial, *, steps: int, concentration: float = CONCENTRATION) -> dict[str, float]:
    """The angle left by the best orthogonal map: between two encoders, and from each to the latents.

    The second keeps two collapsed encoders, which agree perfectly, from passing. Maps are fitted on
    half of the points and measured on the rest.
    """
    latents, pair = train_pair(trial, steps, float(concentration))
    fitting, test = torch.cat([latents[None], pair]).chunk(2, dim=1)
    to_latents = apply_maps(procrustes(fitting, fitting[0]), test)
    to_first = apply_maps(procrustes(fitting[1:], fitting[1]), test[1:])
    quadrant = (test[0] @ principal_plane(test[0]).T > 0).long() @ torch.tensor([1, 2])
    trial.figure(
        "latents",
        lambda: embedding_rows(
            {"Before alignment": test, "After alignment": to_latents},
            quadrant,
            ["True latents", "Encoder 1", "Encoder 2"],
        ),
        f"After {steps} steps. A point's colour is the quadrant of its true latent.",
    )
    return {"between_degrees": disagreement(to_first), "latent_degrees": disagreement(to_latents)}
