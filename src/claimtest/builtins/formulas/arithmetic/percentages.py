"""What `%` means in an `arithmetic` claim: a hundredth, or only the name of a unit."""

from fractions import Fraction
from typing import NamedTuple

from claimtest.builtins.formulas.claims.arithmetic import ArithmeticClaim
from claimtest.builtins.formulas.language.syntax import Tree

HUNDREDTH, ONE = Fraction(1, 100), Fraction(1)
_TIMES = ("*", "·", "×", "⊙")


class PercentReading(NamedTuple):
    """The factors that turn a value marked `%`, and the reported number, into plain numbers."""

    percent: Fraction
    unit: Fraction


def readings(claim: ArithmeticClaim) -> list[PercentReading]:
    """Return the readings that the claim's author may have meant."""
    marked, trees, numbers = bool(claim.reported.unit), list(claim.formula.walk()), claim.numbers.values()
    if not _keeps_unit(claim.formula):
        # `100 * x` is a percentage already, and `100 - x` or `x / 100` takes one.
        scaled = sum(any(map(_is_hundred, tree.children)) for tree in trees if tree.kind in _TIMES)
        in_percent = sum(map(_is_hundred, trees)) > scaled
        return [PercentReading(ONE if in_percent else HUNDREDTH, HUNDREDTH if marked and not scaled else ONE)]
    # 76.3 - 75.9 is 0.4%. So is 0.763 - 0.759, and 45 / 50 is 90%.
    shares = all(number.unit or abs(number.value) <= 1 for number in numbers)
    divides = any(tree.kind == "/" for tree in trees)
    scales = (ONE, HUNDREDTH) if marked and (shares or divides) else (ONE,)
    return [PercentReading(scale, scale) for scale in scales]


def _is_hundred(tree: Tree) -> bool:
    return tree.kind == "number" and Fraction(tree.source) == 100


def _keeps_unit(tree: Tree) -> bool:
    """Is this a sum, mean or the like, whose result is in the unit of its values?"""
    if tree.kind in (*_TIMES, "/"):
        first, last = tree.children
        constant, rest = (first, last) if first.kind == "number" and tree.kind != "/" else (last, first)
        return constant.kind == "number" and not _is_hundred(constant) and _keeps_unit(rest)
    linear = tree.kind != "call" or tree.name in ("sum", "mean", "max", "min", "abs", "maximum", "minimum")
    return linear and tree.kind not in ("**", "^", "@") and all(map(_keeps_unit, tree.children))
