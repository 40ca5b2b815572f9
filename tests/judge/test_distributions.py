import itertools

import pytest
from scipy import stats

from claimtest.judge.distributions import beta_quantiles, heads_at_most, t_quantile

TAILS = [0.49, 0.25, 0.05, 0.025, 0.005, 1e-4, 1e-8, 1e-14]
SIZES = [1, 1.3, 2, 3, 4, 7.77, 19, 30, 100, 999.5, 10_000, 1_000_000]


@pytest.mark.parametrize("freedom", SIZES)
def test_t_quantiles_are_scipys(freedom):
    assert [t_quantile(freedom, tail) for tail in TAILS] == pytest.approx(
        stats.t.isf(TAILS, freedom), rel=1e-7
    )


@pytest.mark.parametrize("a", SIZES)
def test_beta_quantiles_are_scipys_at_both_ends(a):
    for b, tail in itertools.product(SIZES, TAILS):
        expected = stats.beta.ppf(tail, a, b), stats.beta.isf(tail, b, a)
        assert beta_quantiles(a, b, tail) == pytest.approx(expected, rel=1e-7, abs=0), (b, tail)


@pytest.mark.parametrize("tosses", [1, 2, 5, 6, 9, 30, 101, 100_000])
def test_binomial_tails_are_scipys(tosses):
    counts = range(0, tosses, 1 + tosses // 200)
    expected = stats.binom.cdf(counts, tosses, 0.5)
    assert [heads_at_most(heads, tosses) for heads in counts] == pytest.approx(expected, rel=1e-7, abs=1e-200)
