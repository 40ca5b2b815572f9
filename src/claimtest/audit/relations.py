"""Learn which formula gives a field of a table, and report the lines that are exceptions to it."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from claimtest.audit import rounding
from claimtest.audit.equations import Equation, changes_unit, finding, is_of_another_kind
from claimtest.audit.excuses import excuse
from claimtest.audit.findings import Held, Observation
from claimtest.audit.grids import GridHeading, NumberGrid
from claimtest.audit.rounding import Operation
from claimtest.audit.vocabulary import listed
from claimtest.words import counted

# Evidence is in powers of ten: 3 means that the fitting lines would fit by chance once in a thousand times.
# It is counted after allowing for the number of formulas that were tried.
_EVIDENCE_IF_NAMED = 1.0
_EVIDENCE_IF_UNNAMED = 3.0
_MORE_FOR_A_MISMATCH = 1.0
_LESS_FOR_A_QUERY_IF_NAMED = 2.0
_LESS_FOR_A_QUERY = 1.0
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
    # Whether it is shown well enough for a question only, and not for a convention.
    is_tentative: bool = False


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
    ranked = [relation._replace(evidence=relation.evidence - needed) for relation in tried if relation]
    ranked.sort(key=lambda r: (-len(r.fitting) - len(r.near), -len(r.fitting), len(r.missing), -r.evidence))
    if found := [relation for relation in ranked if relation.evidence >= 0]:
        best = found[0]
        fewest = max(1 if named else _FITS_IF_UNNAMED, 2 * len(best.missing) - 1, len(best.near))
        if len(best.fitting) >= fewest:
            return found
    # In a small table, a fault takes away much of the evidence for the formula that it breaks.
    least = -(_LESS_FOR_A_QUERY_IF_NAMED if named and len(values) > 2 else _LESS_FOR_A_QUERY)
    return [
        relation._replace(is_tentative=True)
        for relation in ranked[:1]
        if relation.evidence >= least and _fits_all_but_one(relation, len(values))
    ]


def _fits_all_but_one(relation: Relation, lines: int) -> bool:
    """One more line may have no equation, as a line of reference has none."""
    fewest = 1 if lines == 2 else max(2, lines - 2)
    return len(relation.missing) == 1 and not relation.near and len(relation.fitting) >= fewest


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
    if _adds_up_exactly(operation, equation):
        low = high
    if not operation.takes_list:
        # To divide by about 1, or to take away about 0, gives back the number itself whatever the formula.
        room = min(room, *(abs(equation.result.value - value) for value in values))
    elif operation is rounding.MEAN:
        room = (max(values) - min(values)) / math.sqrt(len(values) - 1)
    elif operation is rounding.SUM:
        # Equal parts show only that one setting is a multiple of another, as a batch size may be.
        room = sum(map(abs, values)) - max(map(abs, values)) if len(set(values)) > 1 else 0
    return math.log10(max(1.0, min(room, scale) / (high - low + equation.result.number.step)))


def _adds_up_exactly(operation: Operation, equation: Equation) -> bool:
    """Whole numbers may be rounded, but a sum of them that is exact is much rarer by chance than one that is near."""
    are_whole = all(number.step == 1 for number in equation.numerals)
    total = sum(number.value for number in equation.inputs)
    return operation is rounding.SUM and are_whole and total == equation.result.value


def report(grid: NumberGrid, target: GridHeading, relations: list[Relation]) -> Iterator[Observation]:
    """What holds under the best relation, and the exceptions that no rival relation explains."""
    if not relations:
        return
    best = relations[0]
    operation = best.candidate.operation
    convention = f"{grid.field_word.capitalize()} “{target.label}” is {best.candidate.describe()}"
    for equation in [] if best.is_tentative else best.fitting:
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
    is_weak = (
        best.is_tentative
        or best.evidence < _MORE_FOR_A_MISMATCH
        or fits < 4 * len(best.missing) + len(best.near) - 2
    )
    for equation in best.missing + best.near:
        if equation.line in explained:
            continue
        near = equation in best.near
        # Several near misses show a table that cuts digits off, or a mean with slightly unequal weights.
        if near and (len(best.near) > 1 or is_of_another_kind(equation, operation)):
            continue
        doubts = {
            "Cutting digits off, or rounding twice, would explain it.": near,
            "Another formula that fits the table would explain it.": equation.line in also_fitting,
            f"Few other {grid.line_word}s show this formula.": is_weak,
        }
        doubt = next((words for words, applies in doubts.items() if applies), "") or excuse(
            grid, operation, equation, best.fitting, beyond_doubt=best.evidence >= _BEYOND_DOUBT
        )
        yield finding(operation, equation, convention, doubt)
