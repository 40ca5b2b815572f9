"""A comparison of two regressors, each tuned over as many settings on the same validation data."""

import numpy as np

from claimtest import Trial


def neighbours(x: np.ndarray, y: np.ndarray, queries: np.ndarray, count: float) -> np.ndarray:
    nearest = np.linalg.norm(queries[:, None] - x, axis=2).argsort(axis=1)[:, : int(count)]
    return y[nearest].mean(axis=1)


def ridge(x: np.ndarray, y: np.ndarray, queries: np.ndarray, penalty: float) -> np.ndarray:
    centre = x.mean(axis=0)
    weights = np.linalg.solve(
        (x - centre).T @ (x - centre) + penalty * np.eye(x.shape[1]), (x - centre).T @ y
    )
    return (queries - centre) @ weights + y.mean()


METHODS = {"neighbours": (neighbours, (1, 3, 10, 30)), "ridge": (ridge, (0.01, 0.1, 1.0, 10.0))}
TARGETS = {"linear": lambda x: x[:, 0] - x[:, 1], "curved": lambda x: np.sin(2 * x[:, 0]) - x[:, 1] ** 2}


def measure(trial: Trial, *, method: str, target: str) -> dict[str, float]:
    """Run once, for one seed and one arm. A check only measures; the claim's rule does the judging."""
    # Draw everything from trial.rng, so that both arms of a seed see the same data.
    x = trial.rng.uniform(-2, 2, size=(600, 2))
    y = TARGETS[target](x) + trial.rng.normal(scale=0.3, size=600)
    train, validation, test = slice(200), slice(200, 300), slice(300, None)
    predict, settings = METHODS[method]

    def error(setting: float, split: slice) -> float:
        return float(np.mean((predict(x[train], y[train], x[split], setting) - y[split]) ** 2))

    best = min(settings, key=lambda setting: error(setting, validation))
    return {"error": error(best, test)}
