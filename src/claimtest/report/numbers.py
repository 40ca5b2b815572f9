"""Formatting numbers for the report, and the scales of its plots."""

import math
from collections.abc import Iterable
from typing import NamedTuple, TypeGuard

from claimtest.model.results import LockedRule
from claimtest.model.verdicts import Estimate, RuleResult

# A rule's result, from this run or from a lock.
Result = RuleResult | LockedRule


def finite(value: float | None) -> TypeGuard[float]:
    return value is not None and math.isfinite(value)


def number(value: float | None, digits: int = 4) -> str:
    """Round `value` to `digits` significant digits, and drop trailing zeros."""
    if not finite(value):
        return {math.inf: "∞", -math.inf: "−∞"}.get(value or 0, "–")
    rounded = float(f"{value:.{digits}g}") + 0.0
    if 1e4 <= abs(rounded) < 1e9 and rounded.is_integer():
        return _signed(f"{rounded:,.0f}")
    mantissa, _, exponent = f"{rounded:.{max(digits, 4)}g}".partition("e")
    return _signed(f"{mantissa}e{int(exponent)}" if exponent else mantissa)


def margin_text(margin: float) -> str:
    """Show every digit of a margin that was typed, and four of one that was computed, as by `log(0.9)`."""
    return number(margin, 10 if float(f"{margin:.10g}") == float(f"{margin:.14g}") else 4)


def margins(result: Estimate | LockedRule) -> list[float]:
    return list(filter(finite, (getattr(result, side, None) for side in ("above", "below"))))


def estimate_text(result: Estimate | LockedRule) -> tuple[str, str]:
    """Format the estimate and its interval. The interval is "" if there is none.

    The interval's width sets the digits, and more are given where rounding would move a number onto or
    across a margin.
    """
    values = [result.estimate, result.low, result.high]
    known = list(filter(finite, values))
    width = result.high - result.low if finite(result.low) and finite(result.high) else 0
    largest = max(map(abs, known), default=0)

    def fewest_digits(first: int, last: int, style: str) -> int | None:
        pairs = [(value, margin) for value in known for margin in margins(result)]
        # Without a margin, rounding must not change whether the interval includes zero.
        pairs = pairs or [(end, 0) for end in filter(finite, values[1:])]
        for digits in range(first, last + 1):
            if all(_side(v, margin) == _side(float(f"{v:.{digits}{style}}"), margin) for v, margin in pairs):
                return digits
        return None

    places = None
    if 1e-6 < width < 1e6 and largest < 1e9:
        places = fewest_digits(max(0, 1 - math.floor(math.log10(width))), 8, "f")
    if places is not None:
        texts = [_signed(f"{v:z,.{places}f}") if finite(v) else number(v) for v in values]
    else:
        first = 2 + math.ceil(math.log10(largest) - math.log10(width)) if 0 < width < math.inf else 4
        digits = fewest_digits(max(first, 2), 17, "g") or 17
        texts = [number(value, digits) for value in values]
    return texts[0], "" if None in values[1:] else f"{texts[1]} to {texts[2]}"


def _side(value: float, margin: float) -> int:
    return (value > margin) - (value < margin)


def _signed(text: str) -> str:
    return text.replace("-", "−")


class Scale(NamedTuple):
    """Maps values to per cent of an axis. On a log scale, `low` and `high` are exponents."""

    low: float
    high: float
    log: bool = False

    @classmethod
    def around(cls, values: Iterable[float | None], *, log: bool = False, pad: float = 0.08) -> "Scale":
        known = [max(-1e300, min(1e300, value)) for value in values if finite(value)]
        known = [math.log10(value) for value in known if value > 0] if log else known
        low, high = min(known, default=0), max(known, default=0)
        room = (high - low) * pad
        if high - low <= max(1e-13 * abs(high), 1e-300):
            room = abs(high) / 10 if abs(high) > 1e-290 else 1
        return cls(low - room, high + room, log)

    def at(self, value: float) -> float:
        """The position of `value` in per cent. A value beyond the axis is placed at its end."""
        if self.log:
            value = math.log10(value) if value > 0 else self.low
        return round(min(100, max(0, 100 * (value - self.low) / (self.high - self.low))), 1)

    def ticks(self, most: int = 6) -> list[float]:
        """Round values on the axis."""
        if not self.log:
            return _round_values(self.low, self.high, most)
        high = min(self.high, 308)
        for multiples in ((1, 2, 5), (1, 3), (1,)):
            powers = range(math.floor(self.low), math.ceil(high))
            found = [m * 10.0**p for p in powers for m in multiples if self.low <= p + math.log10(m) <= high]
            if len(found) <= 2 and multiples != (1,):
                return _round_values(10**self.low, 10**high, most)
            if len(found) <= most:
                return found
        return found[:: math.ceil(len(found) / most)]


def _round_values(low: float, high: float, most: int) -> list[float]:
    power = 10.0 ** math.floor(math.log10((high - low) / most))
    step = next(m * power for m in (1, 2, 5, 10, 20) if (high - low) / (m * power) < most)
    return [index * step for index in range(math.ceil(low / step), math.floor(high / step) + 1)]
