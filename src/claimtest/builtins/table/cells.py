"""What a printed value says of the true one: the range that rounding leaves, and its kind of noise."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from claimtest.builtins.table.arguments import TableArguments
from claimtest.builtins.table.lookup import MisfitError, NamedValue
from claimtest.readers.manuscripts.model import CellValue, Numeral

# A percent sign that is a heading's unit, unlike that of "10% of labels".
_PERCENT_HEADING = re.compile(r"(?<!\d)(?<!\d )%")
_LARGEST = 1e150


class Spread(NamedTuple):
    """How far a printed spread reaches below and above its number, and the most that rounding moved either."""

    below: float
    above: float
    rounding: float
    has_ends: bool = False


class CellNumber(NamedTuple):
    """`noise` says what it is uncertain over: the runs of its `spread`, test items, or nothing that is known."""

    value: Fraction
    rounding: Fraction
    qualifier: str
    noise: Literal["run", "item", ""]
    spread: Spread | None
    percent: bool


def cell_number(named: NamedValue, given: TableArguments) -> CellNumber:
    value, number = named.value, named.value.number
    printed = [number, value.spread, value.bracketed, *(value.interval or ())]
    if not all(abs(n.value) < _LARGEST and 1 / _LARGEST < n.step < _LARGEST for n in printed if n):
        raise MisfitError(f"`{named.metric}` is beyond the limits of 1e-150 and 1e150")
    spread = None if given.spread == "ignore" else _spread(named, given)
    headed = not value.unit and _PERCENT_HEADING.search(f"{named.column.label}\n{named.row.label}")
    percent = value.unit == "%" or bool(headed) or given.scale == "percent"
    noise: Literal["run", "item", ""] = "run" if spread else ""
    if given.items and not spread:
        most = 1 if given.scale == "share" and not percent else 100
        if not 0 <= number.value <= most or value.unit not in ("", "%"):
            raise MisfitError(
                f"`items` is for accuracies from 0 to {most}, and `{named.metric}` is {value.text}"
            )
        noise, percent = "item", percent or number.value > 1
    return CellNumber(Fraction(number.text), exact(number.step) / 2, value.qualifier, noise, spread, percent)


@lru_cache(maxsize=4096)
def exact(number: float) -> Fraction:
    """The decimal that a float was typed as, so that 0.1 + 0.2 is 0.3."""
    return Fraction(f"{number:.15g}")


def bracketed_spread(value: CellValue) -> Numeral | None:
    """The 0.4 of `76.3 (0.4)`, if it could be a spread. One with a sign, an arrow or another unit cannot."""
    is_signed = re.search(r"[(\[]\s*[-+−–↑↓]|[↑↓]\s*[)\]]", value.text)
    return None if is_signed or value.bracketed_unit not in ("", value.unit) else value.bracketed


def _spread(named: NamedValue, given: TableArguments) -> Spread | None:
    value, number = named.value, named.value.number
    if value.interval and not (value.spread and given.spread != "ci95"):
        low, high = value.interval
        if given.spread in ("sd", "se"):
            raise MisfitError(
                f"`{named.metric}` is {value.text}, with two ends, which `spread: {given.spread}` cannot mean; "
                "write `spread: ci95` if it is a 95% interval"
            )
        rounding = (number.step + max(low.step, high.step)) / 2
        below, above = number.value - low.value, high.value - number.value
        if min(below, above) < -rounding:
            raise MisfitError(f"`{named.metric}` is {value.text}, which lies outside its own interval")
        return Spread(max(below, 0), max(above, 0), rounding, has_ends=True)
    if printed := value.spread or (bracketed_spread(value) if given.spread else None):
        return Spread(abs(printed.value), abs(printed.value), printed.step / 2)
    return None
