"""Validates what a check returned: it must be finite numbers by name."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

from claimtest.errors import CheckError


def checked_metrics(returned: Any) -> dict[str, float | list[float]]:
    if not isinstance(returned, Mapping):
        found = "nothing" if returned is None else f"a {type(returned).__name__}"
        raise CheckError(f"the check returned {found}, not a dict of numbers by name")
    metrics: dict[str, float | list[float]] = {}
    for name, value in returned.items():
        if not isinstance(name, str):
            raise CheckError(f"a metric's name must be text, not `{name!r}`")
        value = _plain(value)
        if isinstance(value, list | tuple) and value:
            metrics[name] = [_finite(_plain(item), f"item {i} of `{name}`") for i, item in enumerate(value)]
        else:
            metrics[name] = _finite(value, f"the metric `{name}`")
    return metrics


def _plain(value: Any) -> Any:
    """Arrays, tensors, series and their scalars as Python's own."""
    if str(getattr(value, "dtype", "")).endswith("float16") and getattr(value, "shape", None) == ():
        return _shortest(value)
    return value.tolist() if hasattr(value, "tolist") else value


def _shortest(half: Any) -> float:
    """A half-precision scalar as the shortest decimal that rounds to it, so that its 0.1 is the rule's 0.1."""
    candidates = (float(f"{float(half):.{digits}g}") for digits in range(1, 6))
    return next((number for number in candidates if half * 0 + number == half), float(half))


def _finite(value: Any, name: str) -> float:
    if not isinstance(value, Real):
        raise CheckError(f"{name} is `{repr(value)[:60]}`, not a number")
    try:
        number = float(value)
    except OverflowError:
        number = math.inf
    if not math.isfinite(number):
        raise CheckError(f"{name} is {'NaN' if math.isnan(number) else 'infinite'}")
    return number
