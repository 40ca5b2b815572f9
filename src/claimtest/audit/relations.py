"""Learn which formula gives a field of a table, and report the lines that are exceptions to it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from claimtest.audit import excuses, rounding
from claimtest.audit.equations import Equation, changes_unit, finding, is_of_another_kind
from claimtest.audit.findings import Held, Observation
from claimtest.audit.grids import GridHeading, NumberGrid
from claimtest.audit.rounding import Operation
from claimtest.audit.vocabulary import SUMMARY, listed
from claimtest.words import counted

# Evidence is in powers of ten: 3 means that the fitting lines would fit by chance once in a thousand times.
# It is counted after allowing for the number of formulas that were tried.
_EVIDENCE_IF_NAMED = 1.0
_EVIDENCE_IF_UNNAMED = 3.0
_MORE_FOR_A_MISMATCH = 1.0
_BEYOND_DOUBT = 8.0
_FITS_IF_UNNAMED = 4
_SHARE_OF_EXCEPTIONS = 1 / 3
# Trying a line costs about as much as this many more inputs would.
_EFFORT_OF_A_LINE = 8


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


def across(
    grid: NumberGrid, target: GridHeading, operation: Operation, inputs: Sequence[GridHeading]
) -> Candidate:
    """The candidate that computes `target` from other fields of the same line."""

    def equations() -> Iterator[Equation]:
        fields = [grid.by_field[field] for field in inputs]
        for line, result in grid.by_field[target].items():
            if all(line in field for field in fields):
                yield Equation(line, result, [field[line] for field in fields])

    return Candidate(operation, inputs, equations())


def learn(
    grid: NumberGrid, target: GridHeading, candidates: Iterable[Candidate], *, named: bool
) -> list[Relation]:
    """The candidates that explain most of `target`, the best first. `named` says that its heading suggests one."""
    values = [number.value for number in grid.by_field[target].values()]
    if len(values) < (1 if named else _FITS_IF_UNNAMED):
        return []
    most_missing = max(1, int(len(values) * _SHARE_OF_EXCEPTIONS))
    scale = _scatter(values) if len(values) > 2 else math.inf
    tried = []
    for candidate in candidates:
        relation, lines = _test(candidate, most_missing, scale)
        if not grid.budget.allows(grid.table, (lines + 1) * (len(candidate.inputs) + _EFFORT_OF_A_LINE)):
            return []
        tried.append(relation)
    needed = math.log10(len(tried) or 1) + (_EVIDENCE_IF_NAMED if named else _EVIDENCE_IF_UNNAMED)
    found = [r._replace(evidence=r.evidence - needed) for r in tried if r and r.evidence >= needed]
    found.sort(key=lambda r: (-len(r.fitting) - len(r.near), -len(r.fitting), len(r.missing), -r.evidence))
    if not found:
        return []
    best = found[0]
    fewest = max(1 if named else _FITS_IF_UNNAMED, 2 * len(best.missing) - 1, len(best.near))
    return found if len(best.fitting) >= fewest else []


def _scatter(values: list[float]) -> float:
    """About the range of the values, without regard to a few that lie far out."""
    ordered, quarter = sorted(values), len(values) // 4
    return min(ordered[-1] - ordered[0], 2 * (ordered[-1 - quarter] - ordered[quarter]))


def _test(candidate: Candidate, most_missing: int, scale: float) -> tuple[Relation | None, int]:
    """The relation, unless too many lines miss it, and how many lines were tried."""
    outcomes: dict[str, list[Equation]] = {"fits": [], "nearly": [], "misses": []}
    set_aside = lines = 0
    for equation in candidate.equations:
        lines += 1
        outcome = rounding.fit(candidate.operation, equation.numerals, equation.result.number)
        if outcome is None or (candidate.operation.takes_list and changes_unit(equation)):
            continue
        if outcome == "misses" and is_of_another_kind(equation, candidate.operation):
            set_aside += 1
        else:
            outcomes[outcome].append(equation)
        missed = len(outcomes["misses"]) + set_aside // 2
        # Giving up early keeps the search quick, and loses only tables that begin with three exceptions.
        if missed > most_missing or missed > len(outcomes["fits"]) + 2:
            return None, lines
    distinct = {equation.result.value: equation for equation in outcomes["fits"]}
    evidence = sum(_surprise(candidate.operation, equation, scale) for equation in distinct.values())
    evidence -= max(0, len(outcomes["misses"]) + set_aside - 1)
    return Relation(candidate, outcomes["fits"], outcomes["nearly"], outcomes["misses"], evidence), lines


def _surprise(operation: Operation, equation: Equation, scale: float) -> float:
    """How unlikely it is that this line fits by chance, in powers of ten."""
    low, high = rounding.reach(operation, equation.numerals) or (0, math.inf)
    values = [number.value for number in equation.inputs]
    room = abs(equation.result.value)
    if operation is rounding.HARMONIC_MEAN:
        return 0.5  # Its three headings leave no doubt about the formula, only about how it was averaged.
    if not operation.takes_list:
        # To divide by about 1, or to take away about 0, gives back the number itself whatever the formula.
        room = min(room, *(abs(equation.result.value - value) for value in values))
    elif operation is rounding.MEAN:
        room = (max(values) - min(values)) / math.sqrt(len(values) - 1)
    elif operation is rounding.SUM:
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
    fits, own = len(best.fitting), {equation.line for equation in best.fitting}
    # Another formula may hold in another part of the table. If it explains just one more line, that is a query.
    explained, also_fitting = set(), set()
    for relation in relations[1:]:
        lines = {equation.line for equation in relation.fitting + relation.near}
        also_fitting |= lines
        if len({equation.line for equation in relation.fitting} - own) > 1:
            explained |= lines
    convention += f" in {counted(fits, f'other {grid.line_word}')}."
    for equation in best.missing + best.near:
        if equation.line in explained:
            continue
        near = equation in best.near
        # Several near misses show a table that cuts digits off, or a mean with slightly unequal weights.
        if near and (len(best.near) > 1 or is_of_another_kind(equation, operation)):
            continue
        sure = (
            not near and equation.line not in also_fitting and _admits_no_excuse(grid, target, best, equation)
        )
        yield finding(operation, equation, "mismatch" if sure else "query", convention)


def _admits_no_excuse(grid: NumberGrid, target: GridHeading, relation: Relation, equation: Equation) -> bool:
    footnoted = any(number.printed.marks for number in (equation.result, *equation.inputs))
    fields = [given for given in relation.candidate.inputs if isinstance(given, GridHeading)]
    is_mean = relation.candidate.operation is rounding.MEAN
    reasons = (
        relation.evidence < _MORE_FOR_A_MISMATCH,
        len(relation.fitting) < 4 * len(relation.missing) + len(relation.near) - 2,
        footnoted and not any(fitting.result.printed.marks for fitting in relation.fitting),
        SUMMARY.search(equation.line.leaf),
        is_mean and excuses.may_be_weighted(target, equation),
        is_mean
        and relation.evidence < _BEYOND_DOUBT
        and excuses.leaves_out_a_neighbour(grid, target, fields),
        excuses.may_cover_other_lines(grid, target, fields, equation.line),
    )
    return not any(reasons)
