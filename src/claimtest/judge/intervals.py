"""Two-sided confidence intervals. Too few values give the whole real line, which decides nothing.

`growth` asks for the interval that so many times the values would give, if they were like these.
"""

import math
from bisect import bisect_right
from functools import lru_cache
from typing import NamedTuple, Protocol

import numpy as np

from claimtest.judge.distributions import beta_quantiles, heads_at_most, t_quantile
from claimtest.judge.samples import Array

Bounds = tuple[float, float]
UNBOUNDED = (-math.inf, math.inf)


class Estimator(Protocol):
    @property
    def estimate(self) -> float: ...

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds: ...


class Moments(NamedTuple):
    mean: float
    sd: float
    n: int

    @classmethod
    def of(cls, values: Array) -> "Moments":
        # Squares of very large or very small values would leave the range of a float.
        scale = math.ldexp(0.5, math.frexp(float(np.abs(values).max()))[1])
        scaled, n = values / scale, len(values)
        mean = float(scaled.sum()) / n
        spread = math.sqrt(float(((scaled - mean) ** 2).sum()) / (n - 1)) if np.ptp(scaled) else 0.0
        return cls(mean * scale if spread else float(values[0]), spread * scale, n)


class Mean(NamedTuple):
    """Student's t for one group; Welch's for the sum of several unrelated ones."""

    groups: list[Moments]
    offset: float = 0.0

    @property
    def estimate(self) -> float:
        return self.offset + sum(group.mean for group in self.groups)

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        errors = [group.sd / math.sqrt(group.n * growth) for group in self.groups]
        error = math.hypot(*errors)
        if not error or min(group.n for group in self.groups) < 2:
            return UNBOUNDED
        shares = zip(errors, self.groups, strict=True)
        freedom = 1 / sum((part / error) ** 4 / (group.n * growth - 1) for part, group in shares)
        half = t_quantile(freedom, alpha / 2) * error
        return self.estimate - half, self.estimate + half


class Median(NamedTuple):
    """Two order statistics, which cover the median of any distribution."""

    ordered: list[float]

    @property
    def estimate(self) -> float:
        middle = len(self.ordered) // 2
        return self.ordered[middle] / 2 + self.ordered[~middle] / 2

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        rank = _median_rank(round(len(self.ordered) * growth), alpha)
        index = int((rank - 0.5) / growth)
        return (self.ordered[index], self.ordered[~index]) if rank else UNBOUNDED


class Rate(NamedTuple):
    """Clopper and Pearson's exact interval."""

    successes: int
    n: int

    @property
    def estimate(self) -> float:
        return self.successes / self.n

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        hits, misses = self.successes * growth, (self.n - self.successes) * growth
        low = beta_quantiles(hits, misses + 1, alpha / 2)[0] if hits else 0.0
        return low, beta_quantiles(misses, hits + 1, alpha / 2)[1] if misses else 1.0


class PairedRates(NamedTuple):
    """The difference of two rates on the same seeds: d (2 theta - 1), exactly.

    d is the share of seeds on which the arms disagree, and theta the share of those that the first wins.
    Against zero only theta counts, as in McNemar's test, so it gets most of alpha.
    """

    wins: int
    losses: int
    n: int

    @property
    def estimate(self) -> float:
        return (self.wins - self.losses) / self.n

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        disagreeing = Rate(self.wins + self.losses, self.n).interval(0.2 * alpha, growth)
        won = Rate(self.wins, self.wins + self.losses).interval(0.8 * alpha, growth)
        corners = [d * (2 * theta - 1) for d in disagreeing for theta in won]
        return min(corners), max(corners)


class Sum(NamedTuple):
    """A weighted sum of estimates, with alpha shared between them."""

    parts: list[tuple[float, Estimator]]
    offset: float = 0.0

    @property
    def estimate(self) -> float:
        return self.offset + sum(weight * part.estimate for weight, part in self.parts)

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        each = alpha / len(self.parts)
        ends = [[weight * end for end in part.interval(each, growth)] for weight, part in self.parts]
        return self.offset + sum(map(min, ends)), self.offset + sum(map(max, ends))


@lru_cache(maxsize=4096)
def _median_rank(n: int, alpha: float) -> int:
    return bisect_right(range(n // 2), alpha / 2, key=lambda below: heads_at_most(below, n))


def unseen_share(n: int) -> float:
    """The 95% upper bound on how often something happens that `n` independent tries never showed."""
    return 1 - 0.05 ** (1 / n)
