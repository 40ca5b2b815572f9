"""Exact error rates where t intervals are weakest."""

import math
from collections import Counter
from itertools import combinations_with_replacement

import numpy as np
import pytest
from scipy import stats

from claimtest.judge.intervals import Moments, SumOfMeans


@pytest.mark.parametrize("n", [2, 3])
def test_tiny_arms_keep_welchs_interval_only_while_their_spreads_are_alike(n):
    def half(ratio):
        return SumOfMeans([Moments(0, ratio, n), Moments(0, 1, n)]).interval(0.05)[1]

    unit = np.arange(n) / np.arange(n).std(ddof=1)
    welch = stats.ttest_ind(1.9 * unit, unit, equal_var=False).confidence_interval()
    assert half(1.9) == pytest.approx((welch.high - welch.low) / 2)
    assert half(3) == pytest.approx(stats.t.ppf(0.975, n - 1) * math.sqrt(10 / n))
