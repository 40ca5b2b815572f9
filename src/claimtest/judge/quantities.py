"""An expression's value on each seed or item, and its estimate."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from claimtest.judge.evaluation import DOUBLE, Computed, values_of
from claimtest.judge.intervals import Bounds, Estimator
from claimtest.judge.samples import Array, Sample, UnjudgeableError
from claimtest.model.rules import Expr, Rule, linear, metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Estimate

MAX_POINTS = 200


class Values(NamedTuple):
    """An expression as `offset` plus a sum of independent groups: one if `paired`, or else one for each arm.

    `constant` says that no group varies beyond floating-point rounding, and `on_bound` that a value was moved
    onto a rule's bound because it differed by no more than that. `error` bounds the rounding of an unpaired sum.
    """

    groups: list[Array]
    offset: float
    paired: bool
    constant: bool
    on_bound: bool
    error: float = 0.0
    # The arm of each group, if the arms are not paired.
    arms: tuple[str, ...] = ()


class NearBounds(NamedTuple):
    """For unpaired arms, which have no single values to move onto a bound: moves the estimate and the ends."""

    estimator: Estimator
    values: Values
    bounds: Iterable[float | None]

    @property
    def estimate(self) -> float:
        return self._moved(self.estimator.estimate)

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        low, high = self.estimator.interval(alpha, growth)
        return self._moved(low), self._moved(high)

    def _moved(self, value: float) -> float:
        for bound in self.bounds:
            if bound is not None and _is_near(value, self.values.error, bound, self.values.offset):
                return bound
        return value


class Quantity(NamedTuple):
    """`sizes` counts the values behind each part. `values` has one for each seed or item, if the arms are paired."""

    estimator: Estimator
    sizes: list[int]
    values: Array | None = None
    constant: bool = False
    on_bound: bool = False
    # What is estimated, if that is not the expression itself, as in "P(a.x > b.x)".
    name: str = ""
    # Why there are too few values for an interval, as a sentence, where one count does not say it.
    lacks: str = ""
    # Whether the interval holds without what its method `assumes`.
    assumes_nothing: bool = False

    @property
    def n(self) -> int:
        return min(self.sizes)


def is_paired(expr: Expr, setup: Setup) -> bool:
    return setup.paired or len({metric.arm for metric in metrics(expr)}) == 1


def evaluate(expr: Expr, position: int, sample: Sample, setup: Setup, rule: Rule | None) -> Values:
    paired, (terms, offset) = is_paired(expr, setup), linear(expr)
    by_arm: dict[str, Computed] = {}
    for term, weight in terms.items():
        arm = "" if paired else (metrics(term) or metrics(expr))[0].arm
        values, errors = values_of(term, position, sample, setup)
        # Multiplying by 1 or -1 is exact.
        part = Computed(
            weight * values, abs(weight) * (errors + DOUBLE * np.abs(values) * (abs(weight) != 1))
        )
        by_arm[arm] = Computed(*map(np.add, by_arm[arm], part)) if arm in by_arm else part
    groups = [group.values for group in by_arm.values()]
    constant = all(
        len(values) > 1 and values.max() - values.min() <= 2 * errors.max()
        for values, errors in by_arm.values()
    )
    if not all(np.isfinite(group + offset).all() for group in groups):
        raise UnjudgeableError(f"`{expr}` is not a finite number.")
    if not paired:
        error = sum(float(group.errors.max()) for group in by_arm.values())
        return Values(groups, offset, paired, constant, on_bound=False, error=error, arms=tuple(by_arm))
    values, on_bound = groups[0] + offset, False
    errors = by_arm[""].errors + (DOUBLE * rule.largest_fraction if rule else 0)
    for bound in [bound for bound in (rule.above, rule.below) if bound is not None] if rule else []:
        near = _is_near(values, errors, bound, offset)
        if near.any():
            on_bound |= bool((values[near] != bound).any())
            values[near] = bound
    return Values([values], 0.0, paired, constant, on_bound)


def _is_near(values: Array | float, errors: Array | float, bound: float, offset: float) -> NDArray[np.bool_]:
    """Which values differ from a bound by no more than their rounding."""
    if bound % 1 or offset % 1:
        errors = errors + DOUBLE * max(abs(bound), abs(offset))
    near, margin = np.abs(values - bound) <= errors, abs(bound - offset)
    # A margin that is itself as small as the rounding, such as 1e-9 on float32, is taken literally.
    return near & (errors < margin / 1000) if margin else near


def measure_rules(setup: Setup, sample: Sample) -> list[Quantity]:
    return [setup.method.measure(rule.quantity, rule, rule.position, sample, setup) for rule in setup.rules]


def is_binary(values: Array) -> bool:
    return bool(((values == 0) | (values == 1)).all())


def finite(bounds: Bounds | None) -> tuple[float | None, float | None]:
    return bounds if bounds and all(map(math.isfinite, bounds)) else (None, None)


def described(name: str, quantity: Quantity, bounds: Bounds | None, alpha: float) -> Estimate:
    points = quantity.values if quantity.values is not None else np.empty(0)
    if len(points) > MAX_POINTS:
        # Evenly spaced quantiles. For so many, one sort is quicker than `np.quantile`.
        points = np.sort(points)[np.rint(np.linspace(0, 1, MAX_POINTS) * (len(points) - 1)).astype(int)]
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
