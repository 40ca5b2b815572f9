"""Read a number as a paper, a spreadsheet or a log prints it.

`1,234` means one thing under a decimal point and another under a decimal comma, so `readings` gives both.
The caller chooses between them from what it knows of the file, or refuses to.
"""

import re
from fractions import Fraction
from typing import NamedTuple

MAX_LENGTH = 400

# Characters that are only another way to draw a plain one. Unicode's own normalisation is not used,
# because it also turns the footnote mark in `76.3¹` into a digit.
LOOKALIKES = str.maketrans(
    {
        **dict.fromkeys("−–‐‑﹣", "-"),
        **dict.fromkeys("⋅∙", "·"),
        **dict.fromkeys("\u00a0\u202f\u205f\u3000", " "),  # no-break and wide spaces
        **{chr(code): " " for code in range(0x2000, 0x200B)},  # en, em, figure and thin spaces
        **dict.fromkeys("\u200b\u2060\u2061\ufeff", ""),  # invisible
        **{chr(code + 0xFEE0): chr(code) for code in range(ord("!"), ord("~") + 1)},  # full-width ASCII
        **{chr(ord("𝟎") + i): str(i % 10) for i in range(50)},  # digits in the five maths fonts
        "∗": "*",
        "’": "'",
    }
)
SUPERSCRIPTS = str.maketrans("⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "+-0123456789")

_PATTERNS = {
    mark: re.compile(
        rf"""
        (?:(?P<sign>[-+])[ ]?)?
        (?P<whole>[0-9]*+ | [1-9][0-9]{{0,2}} (?P<separator>[{other} ']) [0-9]{{3}} (?:(?P=separator)[0-9]{{3}})*)
        (?:[{mark}] (?P<decimals>[0-9]*+))?
        (?:
            (?:[eE] | [ ]?[×x*·][ ]?10[ ]?(?:\^|\*\*)) (?P<power>[-+]?[0-9]{{1,4}})
            | [ ]?[×x*·][ ]?10[ ]? (?P<raised>[⁺⁻]?[⁰¹²³⁴⁵⁶⁷⁸⁹]{{1,4}})
        )?
        (?:[ ]? (?P<unit>\\?% | [×x]))?
        """,
        re.VERBOSE,
    )
    for mark, other in (".,", ",.")
}
_UNITS = {"": "", "%": "%", "\\%": "%", "×": "×", "x": "×"}


class PrintedNumber(NamedTuple):
    """One reading of a printed number. `float(number)` is fast; `value` is exact. Neither applies `unit`."""

    plain: str  # as Python would write it, with every printed digit: `-1234.50e-3`
    decimals: int  # how many digits follow the decimal mark
    power: int | None  # the power of ten, if one is printed
    unit: str  # `%`, `×` (as in a 2.5× speed-up), or empty
    grouped: bool  # whether thousands are separated

    def __float__(self) -> float:
        return float(self.plain)

    @property
    def value(self) -> Fraction:
        return Fraction(self.plain)

    @property
    def half_unit(self) -> Fraction:
        """Half a unit of the last printed digit: the most that rounding can have moved the value."""
        return Fraction(10) ** ((self.power or 0) - self.decimals) / 2


def readings(text: str) -> dict[str, PrintedNumber]:
    """Read `text` under each decimal mark that fits it, `.` first: `3.08` has one reading, `n/a` none.

    `12` and `1,234` have two, of which only the latter's differ. Also read are `−0.4`, `76.3 %`, `2.5×`,
    `12 345,6`, `1.2e-3` and `1.2 × 10⁻³`. A text with anything else in it, such as a spread or a footnote
    mark, has no reading.
    """
    found: dict[str, PrintedNumber] = {}
    if len(text) > MAX_LENGTH:
        return found
    if not text.isascii():
        text = text.translate(LOOKALIKES)
    text = text.strip()
    for mark, pattern in _PATTERNS.items():
        if not (match := pattern.fullmatch(text)):
            continue
        sign, whole, separator, decimals, power, raised, unit = match.groups("")
        if raised:
            power = raised.translate(SUPERSCRIPTS)
        # Nobody groups the digits before a power of ten: in `1.234e5` the point is a decimal point.
        if not (whole or decimals) or (separator and power):
            continue
        plain = sign + (whole.replace(separator, "") if separator else whole)
        if decimals:
            plain += "." + decimals
        if power:
            plain += "e" + power
        found[mark] = PrintedNumber(
            plain, len(decimals), int(power) if power else None, _UNITS[unit], bool(separator)
        )
    return found
