"""An expression's value on each seed or item, and its estimate."""

import math
from collections.abc import Iterable
from functools import reduce
from typing import NamedTuple

import numpy as np

from claimtest.judge.intervals import Bounds, Estimator
from claimtest.judge.samples import Array, Sample, UnjudgeableError, values_of
from claimtest.model.rules import Expr, Metric, linear, metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Estimate

MAX_POINTS = 200
# A few units in the last place.
_ROUNDING = 1e-15


class Values(NamedTuple):
    """An expression as `offset` plus a sum of independent groups: one if `paired`, or else one for each arm.

    `constant` says that no group varies beyond floating-point rounding.
    """

    groups: list[Array]
    offset: float
    paired: bool
    constant: bool


class Quantity(NamedTuple):
    """`sizes` counts the values behind each part. `values` has one for each seed or item, if the arms are paired."""

    estimator: Estimator
    sizes: list[int]
    values: Array | None = None
    constant: bool = False

    @property
    def n(self) -> int:
        return min(self.sizes)


def is_paired(expr: Expr, setup: Setup) -> bool:
    return setup.paired or len({metric.arm for metric in metrics(expr)}) == 1


def evaluate(
    expr: Expr, position: int, sample: Sample, setup: Setup, bounds: Iterable[float | None]
) -> Values:
    """A value that differs from one of `bounds` only by the rounding of its own arithmetic is put on it."""
    paired, (terms, offset) = is_paired(expr, setup), linear(expr)
    by_arm: dict[str, list[Array]] = {}
    for term, weight in terms.items():
        arm = "" if paired else (metrics(term) or metrics(expr))[0].arm
        by_arm.setdefault(arm, []).append(weight * values_of(term, position, sample, setup))
    groups = [reduce(np.add, parts) for parts in by_arm.values()]
    errors = [_ROUNDING * reduce(np.add, map(np.abs, parts)) for parts in by_arm.values()]
    constant = all(len(g) > 1 and np.ptp(g) <= 2 * e.max() for g, e in zip(groups, errors, strict=True))
    if paired:
        groups, offset = [groups[0] + offset], 0.0
        for bound in bounds if not isinstance(expr, Metric) else ():
            if bound is not None:
                groups[0][np.abs(groups[0] - bound) <= errors[0]] = bound
    return Values(groups, offset, paired, constant)


def measure_rules(setup: Setup, sample: Sample) -> list[Quantity]:
    return [setup.method.measure(rule.quantity, rule, rule.position, sample, setup) for rule in setup.rules]


def is_binary(values: Array) -> bool:
    return bool(((values == 0) | (values == 1)).all())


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
