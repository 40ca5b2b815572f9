"""One line of a table under one formula: whether it need obey it, and the finding if it does not."""

import re
import statistics
from collections.abc import Callable, Sequence
from typing import NamedTuple

from claimtest.audit import rounding
from claimtest.audit.findings import AuditFinding, Calculation
from claimtest.audit.grids import GridHeading, TableNumber
from claimtest.audit.rounding import Operation
from claimtest.audit.vocabulary import BOUNDED, GAIN, MEAN_OR_SUM, SUMMARY, words_of
from claimtest.readers.manuscripts.model import Numeral

_WORDS_OF_A_SUMMARY = 4
_WEIGHTED = re.compile(r"(?i)weighted(?=[ -]\w)")
_MULTIPLES = ("k", "K", "M", "B", "G", "T")
_KEEPS_THE_UNIT = ("average", "total", "difference")
_NO_CHANGE = {"ratio": 1, "difference": 0, "percentage": 0}


class Equation(NamedTuple):
    line: GridHeading
    result: TableNumber
    inputs: Sequence[TableNumber]

    @property
    def numerals(self) -> list[Numeral]:
        return [number.number for number in self.inputs]


def changes_unit(equation: Equation) -> bool:
    """A percentage is not the sum of two counts out of 50, although it is the same number."""
    return equation.result.unit == "%" and all(
        len(number.cell.values) > 1 and not number.unit for number in equation.inputs
    )


def is_of_another_kind(equation: Equation, operation: Operation) -> bool:
    """Whether a line need not obey the others' formula, as a rate does not among counts that add up."""
    if len({number.unit for number in (equation.result, *equation.inputs)} - {"", "%", "×"}) > 1:
        return True
    # 483 and 1.6k cannot be computed with as they stand. A ratio of two thousands has no `k` of its own.
    on_one_scale = [*equation.inputs, *([equation.result] if operation.kind in _KEEPS_THE_UNIT else [])]
    if len({number.unit in _MULTIPLES for number in on_one_scale}) > 1:
        return True
    # A line that prints no change, such as `1×`, is what the others are compared with.
    if operation.kind in _NO_CHANGE and equation.result.value == _NO_CHANGE[operation.kind]:
        return True
    if operation is rounding.SUM and _lies_among_its_inputs(equation):
        return True
    if operation is rounding.MEAN and _is_another_summary(equation):
        return True
    # In the long name of a method, a word such as "weighted" says nothing about the kind of line.
    if len(words_of(equation.line.leaf)) > _WORDS_OF_A_SUMMARY:
        return False
    if operation.takes_list and GAIN.search(equation.line.leaf):
        return True
    # A mean of sums is the sum of the means. That is not so for ratios, nor for a median or a spread.
    is_linear = operation.kind in ("average", "total") or operation is rounding.DIFFERENCE
    # "Weighted F1" is a summary, and "Weighted kNN" a method.
    leaf = equation.line.leaf
    leaf = leaf if BOUNDED.search(leaf) else _WEIGHTED.sub("", leaf)
    return bool(SUMMARY.search(leaf)) and not (is_linear and MEAN_OR_SUM.search(leaf))


def _is_another_summary(equation: Equation) -> bool:
    values = [number.value for number in equation.inputs]
    others: list[Callable[[list[float]], float]] = [sum, statistics.median] if len(values) > 2 else [sum]
    if min(values) > 0:
        others += [statistics.geometric_mean, statistics.harmonic_mean]
    low, high = rounding.ends(equation.result.number)
    return any(low <= summary(values) <= high for summary in others)


def _lies_among_its_inputs(equation: Equation) -> bool:
    values = [number.value for number in equation.inputs]
    counts = all(number.number.step == 1 for number in equation.inputs)
    return not counts and min(values) <= equation.result.value <= max(values)


def finding(operation: Operation, equation: Equation, convention: str, doubt: str = "") -> AuditFinding:
    """A mismatch, unless there is a `doubt`, which says why it may be no fault."""
    result, numerals = equation.result, equation.numerals
    test = calculation(operation, numerals, result.number)
    printed = result.number.text + result.unit
    arithmetic = arithmetic_in_words(operation, numerals, result.number)
    return AuditFinding(
        "query" if doubt else "mismatch",
        operation.kind,
        printed,
        f"“{result.label}” prints {printed}, and {arithmetic}. {doubt}".strip(),
        f"The {operation.kind} {printed} of “{result.label}” follows from the table's other numbers",
        test,
        (result, *equation.inputs),
        convention=convention,
    )


def calculation(operation: Operation, numerals: list[Numeral], reported: Numeral) -> Calculation:
    values: dict[str, Numeral | list[Numeral]] = dict(zip("ab", numerals, strict=False))
    if operation.takes_list:
        values = {"parts": numerals}
    return Calculation(operation.formula, values, reported, operation.function(*(n.value for n in numerals)))


def arithmetic_in_words(operation: Operation, numerals: list[Numeral], reported: Numeral) -> str:
    """As in `3.08 − 1.88 = 1.200 (1.190 to 1.210, allowing for rounding)`."""
    centre = operation.function(*(number.value for number in numerals))
    words = f"{operation.filled_in(numerals)} = {rounding.written_like(centre, reported)}"
    if all(number.step == 1 for number in numerals) or not (span := rounding.reach(operation, numerals)):
        return words
    low, high = (rounding.written_like(end, reported) for end in span)
    return words if low == high else f"{words} ({low} to {high}, allowing for rounding)"
