"""An ablation: a nearest-centroid classifier, with and without standardised features."""

import numpy as np

from claimtest import Trial


def measure(trial: Trial, *, standardise: bool, scale_ratio: float) -> dict[str, float]:
    """Run once, for one seed and one arm. A check only measures; the claim's rule does the judging."""
    # Draw everything from trial.rng, so that both arms of a seed see the same data.
    labels = trial.rng.integers(2, size=1000)
    features = trial.rng.normal(size=(1000, 5))
    features[:, 0] += 3 * labels
    features[:, 1:] *= scale_ratio
    train, test = slice(500), slice(500, None)

    if standardise:  # the part under test
        features /= features[train].std(axis=0)

    centroids = np.stack([features[train][labels[train] == label].mean(axis=0) for label in (0, 1)])
    predicted = np.linalg.norm(features[test, None] - centroids, axis=2).argmin(axis=1)
    return {"accuracy": float(np.mean(predicted == labels[test]))}
