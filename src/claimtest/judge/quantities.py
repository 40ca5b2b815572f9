"""From an expression and the way that its claim is judged to the estimator that fits."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from claimtest.judge.intervals import Bounds, Estimator, Mean, Median, Moments, PairedRates, Rate, Sum
from claimtest.judge.samples import Array, Sample, UnjudgeableError, values_of
from claimtest.rules import Expr, Metric, linear, metrics
from claimtest.spec import Setup
from claimtest.verdicts import Estimate, Over

MAX_POINTS = 200
# A few units in the last place.
_ROUNDING = 1e-15


class Quantity(NamedTuple):
    """`values` has one for each seed or item, unless the arms are unpaired. `n` is the smallest arm's count.

    `constant` says that the values do not vary beyond rounding, so that they say nothing of their spread.
    """

    estimator: Estimator
    n: int
    values: Array | None = None
    constant: bool = False

    @property
    def uneven(self) -> bool:
        return isinstance(self.estimator, Mean) and any(group.n != self.n for group in self.estimator.groups)


def measure(
    expr: Expr, position: int, sample: Sample, setup: Setup, over: Over, bounds: Iterable[float | None] = ()
) -> Quantity:
    """A value that differs from one of `bounds` only by the rounding of its own arithmetic is put on it."""
    if setup.kind == "summary":
        estimator = printed_mean(expr, setup)
        return Quantity(estimator, min(group.n for group in estimator.groups))
    arms = [metric.arm for metric in metrics(expr)]
    paired = setup.paired or len(set(arms)) == 1
    if over == "rate":
        return _rate(expr, position, sample, setup, paired)
    terms, offset = linear(expr)
    by_arm: dict[str, list[Array]] = {}
    for term, weight in terms.items():
        arm = "" if paired else next((metric.arm for metric in metrics(term)), arms[0])
        by_arm.setdefault(arm, []).append(weight * values_of(term, position, sample, setup))
    groups = [reduce(np.add, parts) for parts in by_arm.values()]
    errors = [_ROUNDING * reduce(np.add, map(np.abs, parts)) for parts in by_arm.values()]
    n = min(map(len, groups))
    constant = n > 1 and all(np.ptp(g) <= 2 * error.max() for g, error in zip(groups, errors, strict=True))
    values = None
    if paired:
        values = groups[0] + offset
        for bound in bounds if not isinstance(expr, Metric) else ():
            if bound is not None:
                values[np.abs(values - bound) <= errors[0]] = bound
        groups, offset = [values], 0.0
    if over == "median":
        return Quantity(Sum([(1.0, Median(sorted(g.tolist()))) for g in groups], offset), n, values, constant)
    moments = [Moments.of(group) for group in groups]
    return Quantity(
        Mean([m._replace(sd=0) for m in moments] if constant else moments, offset), n, values, constant
    )


def measure_rules(setup: Setup, sample: Sample) -> list[Quantity]:
    # `every` and `some` use only the values, which the mean carries as well as any.
    over = "mean" if setup.over in ("every", "some") else setup.over
    return [measure(r.quantity, r.position, sample, setup, over, (r.above, r.below)) for r in setup.rules]


def printed_mean(expr: Expr, setup: Setup, *, widest: bool = False) -> Mean:
    """From a paper's table. With `widest`, each spread is the largest that rounds to the printed one."""
    terms, offset = linear(expr)
    groups = []
    for metric in metrics(*terms):
        cell, weight = setup.printed[metric.arm][metric.name], terms[metric]
        spread = cell.sd + cell.sd_rounding * (widest or not cell.sd)
        groups.append(Moments(weight * cell.mean, abs(weight) * spread, cell.n))
    return Mean(groups, offset)


def is_binary(values: Array) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def _rate(expr: Expr, position: int, sample: Sample, setup: Setup, paired: bool) -> Quantity:
    terms, offset = linear(expr)
    outcomes = [values_of(term, position, sample, setup) for term in terms]
    for term, values in zip(terms, outcomes, strict=True):
        if not is_binary(values):
            averaged = (
                " Seeds are averaged within an item." if setup.unit == "item" and sample.seeds > 1 else ""
            )
            odd = values[(values != 0) & (values != 1)][0]
            raise UnjudgeableError(f"`over: rate` needs 0 or 1, but `{term}` was {odd:g}.{averaged}")
    weights, n = list(terms.values()), min(map(len, outcomes))
    parts: list[tuple[float, Estimator]]
    if paired and len(weights) == 2 and weights[0] == -weights[1]:
        first, second = outcomes
        parts = [(weights[0], PairedRates(int((first > second).sum()), int((first < second).sum()), n))]
    else:
        parts = [
            (w, Rate(int(values.sum()), len(values))) for w, values in zip(weights, outcomes, strict=True)
        ]
    return Quantity(Sum(parts, offset), n, values_of(expr, position, sample, setup) if paired else None)


def finite(bounds: Bounds | None) -> tuple[float | None, float | None]:
    return bounds if bounds and all(map(math.isfinite, bounds)) else (None, None)


def described(name: str, quantity: Quantity, bounds: Bounds | None, alpha: float) -> Estimate:
    points = quantity.values if quantity.values is not None else np.empty(0)
    if len(points) > MAX_POINTS:
        points = np.quantile(points, np.linspace(0, 1, MAX_POINTS), method="nearest")
    low, high = finite(bounds)
    if not math.isfinite(value := quantity.estimator.estimate):
        raise UnjudgeableError(f"`{name}` is not a finite number.")
    return Estimate(
        quantity=name,
        estimate=value,
        low=low,
        high=high,
        level=1 - alpha,
        n=quantity.n,
        points=points.tolist(),
    )
