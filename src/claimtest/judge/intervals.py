"""Two-sided confidence intervals. Too few values give the whole real line, which decides nothing.

`growth` asks for the interval that so many times the values would give, if they were like these.
"""

import math
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple, Protocol

import numpy as np

from claimtest.judge.samples import Array

Bounds = tuple[float, float]
UNBOUNDED = (-math.inf, math.inf)
# Welch's interval is too narrow if an arm is very small: by the smallest arm's size, the largest that it can go with.
_WELCH_HOLDS_UP_TO = {2: 2, 3: 3, 4: 5, 5: 20}
# It also needs alike spreads: by the smallest arm's size, their largest ratio. It fades out as that grows by one.
_ALIKE_UP_TO = {2: 1.5, 3: 2.0, 4: 2.0}
# Among more values than this, ties no longer distort a t interval.
_TIES_MATTER_UP_TO = 50


class Estimator(Protocol):
    @property
    def estimate(self) -> float: ...

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds: ...


class Moments(NamedTuple):
    """`step` is the smallest gap between values if they are heavily tied, and otherwise 0."""

    mean: float
    sd: float
    n: int
    step: float = 0.0

    @classmethod
    def of(cls, values: Array) -> "Moments":
        # Sorted, the values give the same sums in whatever order they came.
        ordered, n = np.sort(values), len(values)
        lowest, highest = float(ordered[0]), float(ordered[-1])
        if lowest == highest:
            return cls(lowest, 0.0, n)
        # Squares of very large or very small values would leave the range of a float.
        scale = math.ldexp(0.5, math.frexp(max(-lowest, highest))[1])
        scaled = ordered / scale
        mean = float(scaled.sum()) / n
        spread = math.sqrt(float(np.square(scaled - mean).sum()) / (n - 1))
        step = _step_between_ties(scaled.tolist()) if n <= _TIES_MATTER_UP_TO else 0.0
        return cls(mean * scale, spread * scale, n, step * scale)


def _step_between_ties(ordered: list[float]) -> float:
    # Far smaller gaps are floating-point rounding between values that are meant to be equal.
    least = (ordered[-1] - ordered[0]) / 1000
    gaps = [high - low for low, high in pairwise(ordered) if high - low > least]
    repeats = len(ordered) - 1 - len(gaps)
    return min(gaps) if repeats >= max(2, len(gaps)) else 0.0


class SumOfMeans(NamedTuple):
    """Student's t for one group; Welch's for the sum of several unrelated ones, or Banerjee's if one is very small.

    Heavily tied values widen it by a little more than one value, moving by one step, moves the mean.
    """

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
        sizes = [group.n * growth for group in self.groups]
        shares = list(zip(errors, sizes, strict=True))
        freedom = 1 / sum((part / error) ** 4 / (n - 1) for part, n in shares)
        half = t_quantile(freedom, alpha / 2) * error
        if weight := self._weight_of_banerjee(sizes):
            banerjee = math.hypot(*(t_quantile(n - 1, alpha / 2) * part for part, n in shares))
            half = (1 - weight) * half + weight * banerjee
        half += sum(group.step / (n - 2) for group, n in zip(self.groups, sizes, strict=True) if group.step)
        return self.estimate - half, self.estimate + half

    def _weight_of_banerjee(self, sizes: list[float]) -> float:
        """From 0 where Welch's interval keeps its error rate, to 1 where it does not."""
        if len(sizes) == 1:
            return 0.0
        if max(sizes) > _WELCH_HOLDS_UP_TO.get(int(min(sizes)), math.inf):
            return 1.0
        if (alike := _ALIKE_UP_TO.get(int(min(sizes)))) is None:
            return 0.0
        spreads = [group.sd for group in self.groups]
        ratio = max(spreads) / min(spreads) if min(spreads) else math.inf
        return min(max(ratio - alike, 0.0), 1.0)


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
def t_quantile(freedom: float, tail: float) -> float:
    """The value that Student's t exceeds with probability `tail`."""
    from scipy.special import stdtrit

    return -float(stdtrit(freedom, tail))


def clopper_pearson(successes: float, failures: float, alpha: float) -> Bounds:
    """The exact interval of a rate."""
    from scipy.special import betaincinv

    low = float(betaincinv(successes, failures + 1, alpha / 2)) if successes else 0.0
    return low, 1 - float(betaincinv(failures, successes + 1, alpha / 2)) if failures else 1.0


def unseen_share(n: int) -> float:
    """The 95% upper bound on how often something happens that `n` independent tries never showed."""
    return 1 - 0.05 ** (1 / n)
