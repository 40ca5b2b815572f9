"""`ratio` and `difference` across tables: one table restates another relative to a row, but for an exception."""

from collections.abc import Iterator

from claimtest.audit import relations
from claimtest.audit.equations import Equation
from claimtest.audit.findings import Observation, PaperNumbers
from claimtest.audit.grids import GridHeading, NumberGrid
from claimtest.audit.relations import Candidate
from claimtest.audit.rounding import DIFFERENCE, RATIO, RISE, SHARE, Operation
from claimtest.audit.vocabulary import words_of

# What the row of reference prints in every column, and what the other rows may then be.
_OPERATIONS: dict[float, tuple[Operation, ...]] = {1: (RATIO,), 100: (SHARE,), 0: (DIFFERENCE, RISE)}


def detect(paper: PaperNumbers) -> Iterator[Observation]:
    for grid in paper.grids:
        for base, numbers in grid.other_way.by_field.items():
            values = {number.value for number in numbers.values()}
            if len(numbers) > 1 and len(values) == 1 and (operations := _OPERATIONS.get(values.pop())):
                for target in numbers:
                    candidates = (
                        candidate
                        for source in paper.grids
                        if source is not grid
                        for candidate in _candidates(grid, target, base, source, operations)
                    )
                    yield from relations.report(
                        grid, target, relations.learn(grid, target, candidates, named=True)
                    )
                break


def _candidates(
    grid: NumberGrid,
    target: GridHeading,
    base: GridHeading,
    source: NumberGrid,
    operations: tuple[Operation, ...],
) -> Iterator[Candidate]:
    if not grid.budget.allows(grid.table, len(source.fields)):
        return
    for field, numbers in source.by_field.items():
        if words_of(field.label) != words_of(target.label):
            continue
        by_label = {words_of(line.label): number for line, number in numbers.items()}
        if len(by_label) < len(numbers) or not (reference := by_label.get(words_of(base.label))):
            continue
        equations = [
            Equation(line, result, (by_label[words_of(line.label)], reference))
            for line, result in grid.by_field[target].items()
            if line is not base and words_of(line.label) in by_label
        ]
        inputs = f"the same column of Table {source.table.key}", f"that of “{base.label}”"
        yield from (Candidate(operation, inputs, equations) for operation in operations)
