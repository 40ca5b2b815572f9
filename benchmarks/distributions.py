"""The metrics of simulated claims, each with its true mean and median."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import ndtr

Draw = Callable[[np.random.Generator, tuple[int, ...]], np.ndarray]


class Distribution(NamedTuple):
    """`lopsided` marks one whose mean rests on rare large values, which no interval can allow for."""

    draw: Draw
    mean: float
    median: float
    lopsided: bool = False


def _diverging(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.normal(size=shape) + 20 * (rng.random(shape) < 0.1)


def _one_of(values: Sequence[float], weights: Sequence[float], *, lopsided: bool = False) -> Distribution:
    chances = np.array(weights) / sum(weights)
    median = values[int(np.searchsorted(np.cumsum(chances), 0.5))]
    mean = round(float(chances @ values), 12)
    return Distribution(lambda rng, shape: rng.choice(values, shape, p=chances), mean, median, lopsided)


def _rounded_normal(step: float) -> Distribution:
    """Centred off the grid, at 0.33, and with a standard deviation of 1."""
    grid = np.arange(-8, 8 + step / 2, step).round(6)
    return _one_of(grid.tolist(), ndtr(grid + step / 2 - 0.33) - ndtr(grid - step / 2 - 0.33))


DISTRIBUTIONS = {
    "normal": Distribution(lambda rng, shape: rng.normal(size=shape), 0, 0),
    "heavy-tailed": Distribution(lambda rng, shape: rng.standard_t(3, shape), 0, 0),
    "finely rounded": _rounded_normal(0.1),
    "coarsely rounded": _rounded_normal(1),
    "five values": _one_of([1.0, 2.0, 3.0, 4.0, 5.0], [1, 1, 1, 1, 1]),
    "ten items": _one_of(
        [right / 10 for right in range(11)],
        [math.comb(10, right) * 0.7**right * 0.3 ** (10 - right) for right in range(11)],
    ),
    "two values": _one_of([70.0, 80.0], [1, 1]),
    "constant": _one_of([76.3], [1]),
    "0/1": Distribution(lambda rng, shape: (rng.random(shape) < 0.9) * 1.0, 0.9, 1),
    "skewed": Distribution(lambda rng, shape: rng.lognormal(size=shape), math.exp(0.5), 1, lopsided=True),
    "rare-gain": _one_of([0.0, 5.0], [7, 3], lopsided=True),
    # The median is the normal quantile at 0.5 / 0.9.
    "diverging": Distribution(_diverging, 2, 0.13971029888186212, lopsided=True),
}
