"""Reasons why an exception to a relation may be no fault. Any of them makes a query of a mismatch."""

from collections.abc import Sequence
from statistics import fmean, median

from claimtest.audit.equations import Equation
from claimtest.audit.grids import GridHeading, NumberGrid
from claimtest.audit.vocabulary import AVERAGE, GAIN, MEAN_OR_SUM, words_of


def may_be_weighted(target: GridHeading, equation: Equation) -> bool:
    """An overall score over parts of nearly equal size strays from their mean only where they differ most."""
    values = [number.value for number in equation.inputs]
    error = abs(fmean(values) - equation.result.value)
    plain_mean = MEAN_OR_SUM.search(target.label) and "weight" not in target.label.casefold()
    return not plain_mean and error < 0.01 * (max(values) - min(values))


def leaves_out_a_neighbour(grid: NumberGrid, target: GridHeading, parts: Sequence[GridHeading]) -> bool:
    """Whether a mean passes over a field beside its parts that looks like one of them.

    Scores rise and fall together, so the mean of some of them is often close to the mean of all by chance.
    """

    def traits(field: GridHeading) -> tuple[object, ...]:
        return field.slot, field.block, field.group, field.path[:-1], words_of(field.leaf)

    shared = [at for at, values in enumerate(zip(*map(traits, parts), strict=True)) if len(set(values)) == 1]
    kin = [field for field in grid.fields if all(traits(field)[at] == traits(parts[0])[at] for at in shared)]
    values = [number.value for part in parts for number in grid.by_field[part].values()]
    first, last = kin.index(parts[0]), kin.index(parts[-1])
    return any(
        min(values) <= median(number.value for number in grid.by_field[field].values()) <= max(values)
        for field in kin[max(0, first - 1) : last + 2]
        if field is not target
        and field not in parts
        and not (AVERAGE.search(field.label) or GAIN.search(field.label))
    )


def may_cover_other_lines(
    grid: NumberGrid, target: GridHeading, fields: Sequence[GridHeading], line: GridHeading
) -> bool:
    """Whether a line beside this one has some inputs and no result, as when one result stands for both."""
    at = grid.lines.index(line)
    return any(
        (other, target) not in grid.numbers
        and 0 < sum((other, field) in grid.numbers for field in fields) < len(fields)
        for other in grid.lines[max(0, at - 1) : at + 2]
        if other.block == line.block
    )
