"""`over: rate`: exact intervals for metrics that are 0 or 1."""

from typing import NamedTuple

from claimtest.judge.evaluation import values_of
from claimtest.judge.intervals import Bounds, Estimator, Sum, clopper_pearson
from claimtest.judge.method import OfValues
from claimtest.judge.methods.mean import Mean
from claimtest.judge.quantities import Quantity, is_binary, is_paired
from claimtest.judge.samples import Array, UnjudgeableError
from claimtest.model.rules import Expr, Metric, Rule, RuleError, linear
from claimtest.model.setup import Setup
from claimtest.plugins import Method, Sample


class Rate(Method):
    statistic = "rate"
    statistic_of_logs = Mean.statistic_of_logs

    def estimate(self, values: Array) -> float:
        return values.sum() / len(values)

    def interval(self, values: Array, alpha: float, growth: float) -> Bounds:
        return clopper_pearson(values.sum() * growth, (len(values) - values.sum()) * growth, alpha)

    def fewest(self, alpha: float) -> int:
        return 1

    def validate_rule(self, expr: Expr) -> None:
        if not all(isinstance(term, Metric) for term in linear(expr)[0]):
            raise RuleError(
                "`over: rate` takes sums and differences of 0/1 metrics, and no functions of them"
            )

    def measure(self, expr: Expr, rule: Rule | None, position: int, sample: Sample, setup: Setup) -> Quantity:
        terms, offset = linear(expr)
        if not rule and not all(
            isinstance(term, Metric) and is_binary(sample.columns[term]) for term in terms
        ):
            return Mean().measure(expr, None, position, sample, setup)
        outcomes = [_outcomes(term, position, sample, setup) for term in terms]
        weights, paired = list(terms.values()), is_paired(expr, setup)
        parts: list[tuple[float, Estimator]]
        if paired and len(weights) == 2 and weights[0] == -weights[1]:
            first, second = outcomes
            parts = [
                (
                    weights[0],
                    PairedRates(int((first > second).sum()), int((first < second).sum()), len(first)),
                )
            ]
        else:
            parts = [
                (weight, OfValues(self, values)) for weight, values in zip(weights, outcomes, strict=True)
            ]
        values = values_of(expr, position, sample, setup).values if paired else None
        return Quantity(Sum(parts, offset), [*map(len, outcomes)], values)

    def expects_ties(self, sample: Sample) -> bool:
        return sample.differing is not None


def _outcomes(term: Expr, position: int, sample: Sample, setup: Setup) -> Array:
    values = values_of(term, position, sample, setup).values
    if not is_binary(values):
        averaged = " Seeds are averaged within an item." if setup.unit == "item" and sample.seeds > 1 else ""
        odd = values[(values != 0) & (values != 1)][0]
        raise UnjudgeableError(f"`over: rate` needs 0 or 1, but `{term}` was {odd:g}.{averaged}")
    return values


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
        wins, losses, ties = (
            count * growth for count in (self.wins, self.losses, self.n - self.wins - self.losses)
        )
        disagreeing = clopper_pearson(wins + losses, ties, 0.2 * alpha)
        corners = [
            d * (2 * theta - 1) for d in disagreeing for theta in clopper_pearson(wins, losses, 0.8 * alpha)
        ]
        return min(corners), max(corners)
