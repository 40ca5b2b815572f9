"""The exact interval for the difference of two 0/1 metrics on the same seeds or items."""

from functools import cache
from itertools import takewhile
from typing import NamedTuple

import numpy as np

from claimtest.judge.evaluation import values_of
from claimtest.judge.intervals import Bounds, Sum
from claimtest.judge.quantities import Quantity, is_binary, is_paired
from claimtest.judge.samples import Array, Sample
from claimtest.model.rules import Expr, Metric, Rule, linear
from claimtest.model.setup import Setup
from claimtest.words import counted


def paired_difference(expr: Expr, position: int, sample: Sample, setup: Setup) -> Quantity | None:
    """The quantity, if `expr` is such a difference, perhaps scaled or shifted."""
    terms, offset = linear(expr)
    weights = list(terms.values())
    if len(terms) != 2 or weights[0] != -weights[1] or not is_paired(expr, setup):
        return None
    if not all(isinstance(term, Metric) for term in terms):
        return None
    columns = list(takewhile(is_binary, (values_of(term, position, sample, setup).values for term in terms)))
    if len(columns) < 2:
        return None
    first, second = columns
    rates = PairedRates(int((first > second).sum()), int((first < second).sum()), len(first))
    values = weights[0] * (first - second) + offset
    return Quantity(Sum([(weights[0], rates)], offset), [rates.n], values, assumes_nothing=True)


def disagreements(rule: Rule, quantity: Quantity, setup: Setup) -> list[str]:
    """A note with what papers report of paired 0/1 items: the items that only one side gets, and McNemar's test."""
    from scipy.special import bdtr

    rates = quantity.estimator.parts[0][1] if isinstance(quantity.estimator, Sum) else None
    if setup.unit != "item" or not isinstance(rates, PairedRates):
        return []
    first, second = linear(rule.quantity)[0]
    p_value = min(1.0, 2 * bdtr(min(rates.wins, rates.losses), rates.wins + rates.losses, 0.5))
    return [
        f"Only `{first}` is 1 on {counted(rates.wins, 'item')}, and only `{second}` on {rates.losses:,} "
        f"(McNemar's exact test of no difference, p = {p_value:.3g})."
    ]


class PairedRates(NamedTuple):
    """`wins` and `losses` count the pairs, among `n`, on which only the first arm or only the second is right.

    The interval is Clopper and Pearson's, carried over to three outcomes: the lower end is a quantile of
    (share of wins - share of losses), where the shares follow a Dirichlet distribution with the observed counts
    and one more loss. It excludes zero just when McNemar's exact test rejects.
    """

    wins: int
    losses: int
    n: int

    @property
    def estimate(self) -> float:
        return (self.wins - self.losses) / self.n

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        wins, losses, ties = (
            count * growth for count in (self.wins, self.losses, self.n - self.wins - self.losses)
        )
        return _lower_end(wins, losses, ties, alpha / 2), -_lower_end(losses, wins, ties, alpha / 2)


def _lower_end(wins: float, losses: float, ties: float, tail: float) -> float:
    from scipy.special import betainc, betaincinv

    if not wins and not ties:
        return -1.0
    counts = {1: wins, 0: ties, -1: losses + 1}
    # The rarest outcome's share varies least, so integrating over it leaves a smooth function.
    rarest = min(counts, key=counts.__getitem__)
    rare = counts.pop(rarest)
    (high, high_count), (low, low_count) = counts.items()
    levels, weights = _quadrature()
    share = betaincinv(rare, high_count + low_count, levels) if rare else np.zeros_like(levels)

    def chance_below(difference: float) -> float:
        share_of_high = ((difference - rarest * share) / (1 - share) - low) / (high - low)
        return weights @ betainc(high_count, low_count, share_of_high.clip(0, 1))

    below, above = -1.0, 1.0
    while above - below > 1e-11:
        middle = (below + above) / 2
        below, above = (middle, above) if chance_below(middle) < tail else (below, middle)
    return (below + above) / 2


@cache
def _quadrature() -> tuple[Array, Array]:
    """Gauss and Legendre's points and weights between 0 and 1."""
    points, weights = np.polynomial.legendre.leggauss(64)
    return (points + 1) / 2, weights / 2
