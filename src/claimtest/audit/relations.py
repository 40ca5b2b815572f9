"""Learn which formula gives a field of a table, and report the lines that are exceptions to it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from claimtest.audit import rounding
from claimtest.audit.findings import AuditFinding, Calculation, Held, Level, Observation
from claimtest.audit.grids import GridHeading, NumberGrid, TableNumber
from claimtest.audit.rounding import Operation
from claimtest.audit.vocabulary import SUMMARY, listed
from claimtest.readers.manuscripts.model import Numeral
from claimtest.words import counted

# Evidence is in powers of ten: 3 means that the fitting lines would fit by chance once in a thousand times.
# It is counted after allowing for the number of formulas that were tried.
_EVIDENCE_IF_NAMED = 1.0
_EVIDENCE_IF_UNNAMED = 3.0
_FITS_IF_UNNAMED = 4
_SHARE_OF_EXCEPTIONS = 1 / 3


class Equation(NamedTuple):
    line: GridHeading
    result: TableNumber
    inputs: Sequence[TableNumber]

    @property
    def numerals(self) -> list[Numeral]:
        return [number.number for number in self.inputs]


class Candidate(NamedTuple):
    """A way in which a field may have been computed. `inputs` describe what the operation takes."""

    operation: Operation
    inputs: Sequence[GridHeading | str]
    equations: Iterable[Equation]

    def describe(self) -> str:
        labels = [given.label for given in self.inputs if isinstance(given, GridHeading)]
        if self.operation.takes_list:
            return self.operation.words.format(listed(labels))
        shown = [given if isinstance(given, str) else f"“{given.label}”" for given in self.inputs]
        return self.operation.words.format(*shown)


class Relation(NamedTuple):
    candidate: Candidate
    fitting: list[Equation]
    near: list[Equation]
    missing: list[Equation]
    evidence: float


def across(grid: NumberGrid, target: GridHeading, operation: Operation, inputs: Sequence[GridHeading]) -> Candidate:
    """The candidate that computes `target` from other fields of the same line."""

    def equations() -> Iterator[Equation]:
        fields = [grid.by_field[field] for field in inputs]
        for line, result in grid.by_field[target].items():
            if all(line in field for field in fields):
                yield Equation(line, result, [field[line] for field in fields])

    return Candidate(operation, inputs, equations())


def learn(grid: NumberGrid, target: GridHeading, candidates: Iterable[Candidate], *, named: bool) -> list[Relation]:
    """The candidates that explain most of `target`, the best first. `named` says that its heading suggests one."""
    values = [number.value for number in grid.by_field[target].values()]
    if len(values) < (1 if named else _FITS_IF_UNNAMED):
        return []
    most_missing = max(1, int(len(values) * _SHARE_OF_EXCEPTIONS))
    scale = max(values) - min(values) if len(values) > 2 or not named else math.inf
    tried = [_test(candidate, most_missing, scale) for candidate in candidates]
    needed = math.log10(len(tried) or 1) + (_EVIDENCE_IF_NAMED if named else _EVIDENCE_IF_UNNAMED)
    found = [
        relation
        for relation in tried
        if relation
        and relation.evidence >= needed
        and len(relation.fitting) >= (1 if named else _FITS_IF_UNNAMED)
        and len(relation.fitting) >= 2 * (len(relation.missing) + len(relation.near)) - 1
    ]
    return sorted(found, key=lambda relation: (-len(relation.fitting), len(relation.missing), -relation.evidence))


def _test(candidate: Candidate, most_missing: int, scale: float) -> Relation | None:
    outcomes: dict[str, list[Equation]] = {"fits": [], "nearly": [], "misses": []}
    for equation in candidate.equations:
        outcome = rounding.fit(candidate.operation, equation.numerals, equation.result.number)
        if outcome is None or (outcome != "fits" and _is_summary(equation, candidate.operation)):
            continue
        outcomes[outcome].append(equation)
        missed = len(outcomes["misses"])
        # Giving up early keeps the search quick, and loses only tables that begin with three exceptions.
        if missed > most_missing or missed > len(outcomes["fits"]) + 2:
            return None
    distinct = {equation.result.value: equation for equation in outcomes["fits"]}
    evidence = sum(_surprise(candidate.operation, equation, scale) for equation in distinct.values())
    return Relation(candidate, outcomes["fits"], outcomes["nearly"], outcomes["misses"], evidence)


def _is_summary(equation: Equation, operation: Operation) -> bool:
    """The mean of some ratios is not the ratio of the means, and a spread or a rank does not add up."""
    mixed_units = len({number.unit for number in (equation.result, *equation.inputs)} - {"", "%", "×"}) > 1
    return mixed_units or bool(SUMMARY.search(equation.line.leaf))


def _surprise(operation: Operation, equation: Equation, scale: float) -> float:
    """How unlikely it is that this line fits by chance, in powers of ten."""
    low, high = rounding.reach(operation, equation.numerals) or (0, math.inf)
    values = [number.value for number in equation.inputs]
    room = abs(equation.result.value)
    if operation.kind in ("average", "f-score"):
        room = max(values) - min(values)
    elif operation.kind == "total":
        room = sum(map(abs, values)) - max(map(abs, values))
    return math.log10(max(1.0, min(room, scale) / (high - low + equation.result.number.step)))


def report(grid: NumberGrid, target: GridHeading, relations: list[Relation]) -> Iterator[Observation]:
    """What holds under the best relation, and the exceptions that no rival relation explains."""
    if not relations:
        return
    best = relations[0]
    operation = best.candidate.operation
    convention = f"{grid.field_word.capitalize()} “{target.label}” is {best.candidate.describe()}"
    for equation in best.fitting:
        yield Held(operation.kind, (equation.result, *equation.inputs), f"{convention}.")
    explained = {equation.line for relation in relations for equation in relation.fitting}
    fits = len(best.fitting)
    convention += f" in {counted(fits, f'other {grid.line_word}')}."
    for equation in best.missing + best.near:
        if equation.line in explained:
            continue
        near = equation in best.near
        # Several near misses show a table that cuts digits off, or a mean with slightly unequal weights.
        if near and len(best.near) > 1:
            continue
        footnoted = any(number.printed.marks for number in (equation.result, *equation.inputs))
        footnoted = footnoted and not any(fitting.result.printed.marks for fitting in best.fitting)
        sure = not near and not footnoted and fits >= 2 * len(best.missing) + 2 * len(best.near)
        yield finding(operation, equation, "mismatch" if sure else "query", convention)


def finding(operation: Operation, equation: Equation, level: Level, convention: str) -> AuditFinding:
    result, numerals = equation.result, equation.numerals
    test = calculation(operation, numerals, result.number)
    printed = result.number.text + result.unit
    return AuditFinding(
        level,
        operation.kind,
        printed,
        f"“{result.label}” prints {printed}, and {arithmetic_in_words(operation, numerals, result.number)}.",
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
