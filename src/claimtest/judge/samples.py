"""One experiment's numbers as arrays, and the value of an expression on each seed or item."""

from dataclasses import dataclass
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from claimtest.errors import choose
from claimtest.model.rules import Binary, Call, Expr, Metric, Negation, Num, Swept, constant, metrics
from claimtest.model.setup import Condition, Setup

Array = NDArray[np.float64]
# What one trial returned. A list holds a value for each item.
Numbers = dict[str, float | list[float]]

_ARITHMETIC = {"+": np.add, "-": np.subtract, "*": np.multiply, "/": np.divide, "**": np.power}


class UnjudgeableError(Exception):
    """The numbers do not fit the rule, so the claim is an `error`."""


@dataclass
class Sample:
    """`columns` have a row for each seed or item and a column for each swept value; `labels` name the rows.

    `differing` is a metric, in a rule or not, that changed from seed to seed. `drew` says whether
    the check used a random generator.
    """

    labels: dict[str, list[str]]
    columns: dict[Metric, Array]
    seeds: int = 0
    differing: Metric | None = None
    drew: bool = False


def sample_of_trials(
    setup: Setup, seeds: list[int], trials: dict[Condition, list[Numbers]], *, drew: bool = False
) -> Sample:
    """`trials` has each condition's numbers, seed by seed."""
    positions = range(len(setup.sweep) or 1)
    columns = {
        metric: _stacked(
            [_column(setup, metric, seeds, trials[Condition(metric.arm, p)]) for p in positions], metric
        )
        for metric in setup.metrics
    }
    counts: dict[str, tuple[Metric, int]] = {}
    for metric, column in columns.items():
        other, count = counts.setdefault("" if setup.paired else metric.arm, (metric, len(column)))
        if count != len(column):
            raise UnjudgeableError(f"`{other}` has {count} items and `{metric}` has {len(column)}.")
    labels = {
        metric.arm: list(map(str, range(len(column)) if setup.unit == "item" else seeds))
        for metric, column in columns.items()
    }
    differing = (
        Metric(condition.arm, name)
        for condition, found in trials.items()
        for numbers in found[1:]
        for name in numbers | found[0]
        if numbers.get(name) != found[0].get(name)
    )
    return Sample(labels, columns, len(seeds), next(differing, None), drew)


def _column(setup: Setup, metric: Metric, seeds: list[int], found: list[Numbers]) -> Array:
    by_item = setup.unit == "item"
    for seed, numbers in zip(seeds, found, strict=True):
        if metric.name not in numbers:
            hint = choose(str(metric), [str(Metric(metric.arm, name)) for name in numbers])
            raise UnjudgeableError(f"The metric `{metric}` is missing on seed {seed}{hint or '.'}")
        if isinstance(numbers[metric.name], list) != by_item:
            cause = "one number; `unit: item` needs a list" if by_item else "a list, which needs `unit: item`"
            raise UnjudgeableError(f"`{metric}` is {cause}.")
    values = [np.array(numbers[metric.name], dtype=float) for numbers in found]
    return _stacked(values, metric).mean(axis=1) if by_item else np.array(values)


def _stacked(arrays: list[Array], metric: Metric) -> Array:
    if len(counts := sorted({len(array) for array in arrays})) > 1:
        raise UnjudgeableError(f"`{metric}` has {counts[0]} items in one trial and {counts[-1]} in another.")
    return np.array(arrays).T


def values_of(expr: Expr, position: int, sample: Sample, setup: Setup) -> Array:
    """The expression on each seed or item, at one position of the sweep."""
    if isinstance(expr, Metric):
        return sample.columns[expr][:, position]
    with np.errstate(all="ignore"):
        table = _evaluate(expr, sample, setup)
    values = table[:, position if table.shape[1] > 1 else 0]
    if not (finite := np.isfinite(values)).all():
        places = [f" on {setup.unit} {sample.labels[m.arm][int(finite.argmin())]}" for m in metrics(expr)]
        raise UnjudgeableError(f"`{expr}` is not a finite number{''.join(places[:1])}.")
    return values


def _evaluate(expr: Expr, sample: Sample, setup: Setup) -> Array:
    """An array of (seeds or items, swept values); an axis along which nothing varies has length one."""

    def inner(part: Expr) -> Array:
        # An infinite step must not vanish again, as in `1 / (1 / 0)` or `min(1 / 0, 1)`.
        values = _evaluate(part, sample, setup)
        return values if isinstance(part, Metric | Num) else np.where(np.isinf(values), np.nan, values)

    match expr:
        case Metric():
            return sample.columns[expr]
        case Num(value):
            return np.array([[value]])
        case Swept():
            return np.array([setup.sweep])
        case Negation(operand):
            return -inner(operand)
        case Binary(operator, left, right):
            return _ARITHMETIC[operator](inner(left), inner(right))
        case Call("log" | "abs" as function, (argument,)):
            return (np.log if function == "log" else np.abs)(inner(argument))
        case Call("min" | "max" as function, arguments):
            return reduce(np.minimum if function == "min" else np.maximum, map(inner, arguments))
        case Call("at", (argument, where)):
            return inner(argument)[:, [setup.sweep.index(constant(where))]]
        case Call("slope", (y, x)):
            rise, run = _centred(inner(y)), _centred(inner(x))
            return _dot(rise, run) / _dot(run, run)
        case Call("spearman", (y, x)):
            rise, run = _centred(_ranks(inner(y))), _centred(_ranks(inner(x)))
            # A flat curve has no trend. Ranks are multiples of a half, so any other scale is above the floor.
            return _dot(rise, run) / np.maximum(np.sqrt(_dot(rise, rise) * _dot(run, run)), 0.25)
    raise AssertionError(expr)


def _centred(table: Array) -> Array:
    return table - table.mean(axis=1, keepdims=True)


def _dot(one: Array, other: Array) -> Array:
    return (one * other).sum(axis=1, keepdims=True)


def _ranks(table: Array) -> Array:
    """Centred ranks along each row, ties averaged. NaN spreads over its row."""
    return np.sign(table[:, :, None] - table[:, None, :]).sum(axis=2) / 2
