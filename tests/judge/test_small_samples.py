"""Exact error rates where t intervals are weakest."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import stats

from claimtest.judge.intervals import Moments, SumOfMeans


@pytest.mark.parametrize("n", [2, 3, 4])
def test_tiny_arms_keep_welchs_interval_only_while_their_spreads_are_alike(n):
    def half(ratio):
        return SumOfMeans([Moments(0, ratio, n), Moments(0, 1, n)]).interval(0.05)[1]

    unit = np.arange(n) / np.arange(n).std(ddof=1)
    welch = stats.ttest_ind(1.4 * unit, unit, equal_var=False).confidence_interval()
    assert half(1.4) == pytest.approx((welch.high - welch.low) / 2)
    assert half(3) == pytest.approx(stats.t.ppf(0.975, n - 1) * math.sqrt(10 / n))


@pytest.mark.parametrize("n", range(2, 9))
@pytest.mark.parametrize(
    "chances",
    [
        pytest.param({-1: 1 / 2, 1: 1 / 2}, id="coin"),
        pytest.param({-1: 1 / 6, -0.5: 1 / 3, 0.5: 1 / 3, 1: 1 / 6}, id="spearman over three points"),
        pytest.param(dict.fromkeys(range(-2, 3), 1 / 5), id="five values"),
    ],
)
def test_the_interval_of_tied_values_covers_their_mean_by_enumeration(chances, n):
    missed = 0
    for values in combinations_with_replacement(chances, n):
        low, high = SumOfMeans([Moments.of(np.array(values, dtype=float))]).interval(0.05)
        if not low <= 0 <= high:
            orders = math.factorial(n) / math.prod(map(math.factorial, Counter(values).values()))
            missed += orders * math.prod(chances[value] for value in values)
    assert missed <= 0.058
