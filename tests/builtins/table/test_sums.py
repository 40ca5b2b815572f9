"""How often the interval of rounded cells misses the truth, by seeded simulation and by counting."""

from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from claimtest.builtins.table.cells import CellNumber, Spread
from claimtest.builtins.table.sums import Interpretation, cell_sum

DRAWS = 2000
# Each side may miss 2.5% of the time. This adds three standard errors of the simulation.
MOST = 0.025 + 3 * (0.025 * 0.975 / DRAWS) ** 0.5


def accuracy(right, items):
    return CellNumber(Fraction(f"{100 * right / items:.2f}"), Fraction(1, 200), "", "item", None, True)


def mean(runs):
    sd = round(runs.std(ddof=1), 2)
    return CellNumber(
        Fraction(f"{runs.mean():.2f}"), Fraction(1, 200), "", "run", Spread(sd, sd, 0.005), False
    )


def misses(sums, truth):
    ends = np.array([total.widest(0.05) for total in sums])
    return (ends[:, 0] > truth).mean(), (ends[:, 1] < truth).mean()


@pytest.mark.parametrize(
    ("items", "first", "second"),
    [(10, 0.5, 0.5), (30, 0.99, 0.9), (100, 0.02, 0.5), (500, 0.998, 0.998), (10000, 0.76, 0.75)],
)
def test_a_difference_of_accuracies_keeps_its_error_rate(items, first, second):
    counts = np.random.default_rng(0).binomial(items, [first, second], size=(DRAWS, 2))
    read_as = Interpretation("sd", 2, "percent", items)
    sums = [cell_sum([(1, accuracy(a, items)), (-1, accuracy(b, items))], 0, read_as) for a, b in counts]
    found = misses(sums, 100 * (first - second))
    assert max(found) < MOST
    # An interval that never missed on many items would be needlessly wide.
    assert items < 10000 or min(found) > 0.01


@pytest.mark.parametrize(("items", "weight"), [(1, 1), (3, 1), (10, 1), (10, 2), (30, 1)])
def test_no_two_true_accuracies_push_the_exact_error_rate_past_its_level(items, weight):
    """Every pair of counts is tried. The upper end mirrors the lower one."""
    read_as, cells = Interpretation("sd", 2, "percent", items), [accuracy(k, items) for k in range(items + 1)]
    lows = np.array(
        [[cell_sum([(1, a), (-weight, b)], 0, read_as).widest(0.05)[0] for b in cells] for a in cells]
    )
    chances = {p: stats.binom.pmf(range(items + 1), items, p / 100) for p in range(101)}
    assert max(chances[p] @ (lows > p - weight * q) @ chances[q] for p in chances for q in chances) <= 0.025


def test_a_sum_of_two_metrics_of_the_same_runs_keeps_its_error_rate():
    draws = np.random.default_rng(1).normal(size=(DRAWS, 10))
    read_as = Interpretation("sd", 10, "percent", 0)
    assert max(misses([cell_sum([(1, mean(x)), (1, mean(x + 5))], 0, read_as) for x in draws], 5)) < MOST


@pytest.mark.parametrize("runs", [(2, 2), (2, 30), (3, 3), (40, 40)])
def test_the_reading_for_unknown_runs_is_safe_however_many_there_were(runs):
    rng, read_as = np.random.default_rng(2), Interpretation("sd", 2, "percent", 0)
    pairs = [(rng.normal(0, 3, runs[0]), rng.normal(0, 1, runs[1])) for _ in range(DRAWS)]
    assert max(misses([cell_sum([(1, mean(a)), (-1, mean(b))], 0, read_as) for a, b in pairs], 0)) < MOST
