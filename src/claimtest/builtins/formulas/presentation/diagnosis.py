"""Name the mistake in a wrong equation, if it is a sign, a factor, a transpose or an added constant."""

from fractions import Fraction

import numpy as np

from claimtest.builtins.formulas.search.comparing import PointBatch
from claimtest.builtins.formulas.search.problem import ScalarProblem

CLOSE = 1e-7


def diagnose(problem: ScalarProblem, batch: PointBatch) -> str:
    """Return a sentence if one simple slip explains every sampled point, and otherwise nothing."""
    left, right = batch.left, batch.right
    known = np.isfinite(left) & np.isfinite(right)
    if not problem.equality or known.sum(axis=1).min() < min(50, known.shape[1]):
        return ""
    subject, truth = ("`equals`", "the derivative") if problem.statement.wrt else ("`right`", "`left`")
    shape = problem.gaps[0].shape
    views = {truth: left}
    if len(shape) == 2 and shape[0] == shape[1]:
        views[f"the transpose of {truth}"] = left.reshape(*shape, -1).swapaxes(0, 1).reshape(left.shape)
    with np.errstate(all="ignore"):
        if _same(left, right):
            return ""
        for name, view in views.items():
            usable = (view != 0) & (right != 0) & np.isfinite(view) & np.isfinite(right)
            factor = float(np.median(right[usable] / view[usable])) if usable.any() else 0.0
            if factor and _same(factor * view, right):
                if _same(-view, right):
                    return f"The sign is wrong: {subject} is minus {name}."
                if _same(view, right):
                    return f"It is transposed: {subject} is {name}."
                return f"It is off by a constant factor: {subject} is {_plain(factor)} times {name}."
        offset = float(np.median((right - left)[known]))
        if left.shape[1] > 1 and _same(left + offset, right, abs(offset)):
            sign = "plus" if offset > 0 else "minus"
            return f"It is off by a constant: {subject} is {truth} {sign} {_plain(abs(offset))}."
    return ""


def _same(a: np.ndarray, b: np.ndarray, floor: float = 0) -> bool:
    """Unknown values (NaN) pass. A zero may be rounding noise, so anything that small matches it."""
    size = np.abs(b) + floor + ((a == 0) | (b == 0)) * min(1, np.nanmax(np.abs(b)))
    return not (np.abs(a - b) > CLOSE * size).any()


def _plain(number: float) -> str:
    fraction = Fraction(number).limit_denominator(100)
    return str(fraction) if abs(fraction - number) < 1e-9 * abs(number) else f"{number:.8g}"
