"""`over: median`: two order statistics, which cover the median of any distribution."""

import math
from bisect import bisect_right
from functools import lru_cache

import numpy as np

from claimtest.judge.intervals import UNBOUNDED, Bounds
from claimtest.judge.samples import Array
from claimtest.plugins import Method


class Median(Method):
    statistic = statistic_of_logs = "median"
    if_all_equal = "use `over: every`"

    def estimate(self, values: Array) -> float:
        ordered, middle = np.sort(values), len(values) // 2
        return ordered[middle] / 2 + ordered[~middle] / 2

    def interval(self, values: Array, alpha: float, growth: float) -> Bounds:
        ordered, rank = np.sort(values), _rank(round(len(values) * growth), alpha)
        index = int((rank - 0.5) / growth)
        return (ordered[index], ordered[~index]) if rank else UNBOUNDED

    def fewest(self, alpha: float) -> int:
        return math.ceil(math.log2(2 / alpha))


@lru_cache(maxsize=4096)
def _rank(n: int, alpha: float) -> int:
    """The rank, from 1, of the interval's lower end among `n` values."""
    from scipy.special import bdtr

    return bisect_right(range(n // 2), alpha / 2, key=lambda below: bdtr(below, n, 0.5))
