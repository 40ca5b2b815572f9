"""The value of an expression on each seed or item, with a bound on its floating-point error.

The bound keeps rounding from passing for a measurement: 0.425 - 0.4 and 0.725 - 0.7 differ in their last bits.
"""

from functools import reduce
from typing import NamedTuple

import numpy as np

from claimtest.judge.samples import Array, Sample, UnjudgeableError
from claimtest.model.rules import Binary, Call, Expr, Metric, Negation, Num, Swept, constant, metrics
from claimtest.model.setup import Setup

# Relative errors: a few units in the last place of a double, and one of a single.
DOUBLE, _SINGLE = 1e-15, 2.0**-23


class Computed(NamedTuple):
    values: Array
    errors: Array


def values_of(expr: Expr, position: int, sample: Sample, setup: Setup) -> Computed:
    """The expression on each seed or item, at one position of the sweep."""
    with np.errstate(all="ignore"):
        table = _evaluate(expr, sample, setup)
    values, errors = (part[:, position if part.shape[1] > 1 else 0] for part in table)
    if not (finite := np.isfinite(values)).all():
        places = [f" on {setup.unit} {sample.labels[m.arm][int(finite.argmin())]}" for m in metrics(expr)]
        raise UnjudgeableError(f"`{expr}` is not a finite number{''.join(places[:1])}.")
    return Computed(values, np.where(np.isfinite(errors), errors, 0))


def _given(values: Array) -> Computed:
    """Whole numbers, halves and quarters are exact. One that fills the bits of a float32, and no more, was one."""
    quarters, errors = 4 * values, np.abs(values) * DOUBLE
    errors *= np.floor(quarters) != quarters
    single = values.astype(np.float32) == values
    single[single] = np.frexp(values[single])[0] * 2**12 % 1 != 0
    errors[single] *= _SINGLE / DOUBLE
    return Computed(values, errors)


def _evaluate(expr: Expr, sample: Sample, setup: Setup) -> Computed:
    """Arrays of (seeds or items, swept values); an axis along which nothing varies has length one."""

    def inner(part: Expr) -> Computed:
        # An infinite step must not vanish again, as in `1 / (1 / 0)` or `min(1 / 0, 1)`.
        values, errors = _evaluate(part, sample, setup)
        return Computed(np.where(np.isinf(values), np.nan, values), errors)

    match expr:
        case Metric():
            return _given(sample.columns[expr])
        case Num(value):
            return _given(np.array([[value]]))
        case Swept():
            return _given(np.array([setup.sweep]))
        case Negation(operand):
            values, errors = inner(operand)
            return Computed(-values, errors)
        case Binary(operator, left, right):
            return _arithmetic(operator, inner(left), inner(right))
        case Call("abs", (argument,)):
            values, errors = inner(argument)
            return Computed(np.abs(values), errors)
        case Call("log", (argument,)):
            values, errors = inner(argument)
            return Computed(np.log(values), errors / values + DOUBLE * np.abs(np.log(values)))
        case Call("min" | "max" as function, arguments):
            return reduce(_smaller if function == "min" else _larger, map(inner, arguments))
        case Call("at", (argument, where)):
            return Computed(*(part[:, [setup.sweep.index(constant(where))]] for part in inner(argument)))
        case Call("slope", (y, x)):
            (heights, errors), run = inner(y), _centred(inner(x).values)
            slack = _dot(errors + DOUBLE * np.abs(heights), np.abs(run))
            return Computed(_dot(_centred(heights), run) / _dot(run, run), slack / _dot(run, run))
        case Call("spearman", (y, x)):
            rise, run = _centred(_ranks(inner(y))), _centred(_ranks(inner(x)))
            # A flat curve has no trend. Ranks are multiples of a half, so any other scale is above the floor.
            values = _dot(rise, run) / np.maximum(np.sqrt(_dot(rise, rise) * _dot(run, run)), 0.25)
            return Computed(values, DOUBLE * np.abs(values))
    raise AssertionError(expr)


def _arithmetic(operator: str, left: Computed, right: Computed) -> Computed:
    (a, a_error), (b, b_error) = left, right
    if operator in "+-":
        values, errors = a + b if operator == "+" else a - b, a_error + b_error
    elif operator == "*":
        values, errors = a * b, a_error * np.abs(b) + b_error * np.abs(a)
    elif operator == "/":
        values, errors = a / b, (a_error + b_error * np.abs(a / b)) / np.abs(b)
    else:
        values = a**b
        errors = np.abs(values) * (a_error * np.abs(b / a) + b_error * np.abs(np.log(np.abs(a))))
    return Computed(values, errors + DOUBLE * np.abs(values))


def _smaller(a: Computed, b: Computed) -> Computed:
    return Computed(np.minimum(a.values, b.values), np.where(a.values < b.values, a.errors, b.errors))


def _larger(a: Computed, b: Computed) -> Computed:
    return Computed(np.maximum(a.values, b.values), np.where(a.values > b.values, a.errors, b.errors))


def _centred(table: Array) -> Array:
    return table - table.mean(axis=1, keepdims=True)


def _dot(one: Array, other: Array) -> Array:
    return (one * other).sum(axis=1, keepdims=True)


def _ranks(table: Computed) -> Array:
    """Centred ranks along each row. Values that differ only by rounding are tied, and NaN spreads over its row."""
    gaps = table.values[:, :, None] - table.values[:, None, :]
    tied = np.abs(gaps) <= table.errors[:, :, None] + table.errors[:, None, :]
    return np.where(tied, 0, np.sign(gaps)).sum(axis=2) / 2
