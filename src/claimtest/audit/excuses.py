"""Reasons why an exception to a relation may be no fault. Any of them makes a query of a mismatch."""

from collections.abc import Iterator
from itertools import chain
from statistics import fmean, median

from claimtest.audit import rounding
from claimtest.audit.equations import Equation
from claimtest.audit.grids import GridHeading, NumberGrid, TableNumber
from claimtest.audit.rounding import Operation
from claimtest.audit.vocabulary import AVERAGE, FOOTNOTE, GAIN, MEAN_OR_SUM, SUMMARY, metric_in, words_of

# Numbers that are so many times larger or smaller than all others probably measure something else.
_OTHER_SIZE = 5
# The share by which a mean of ratios is taken to differ, at most, from a ratio of means that other lines fit.
_MEAN_OF_RATIOS = 0.005


def excuse(
    grid: NumberGrid, operation: Operation, equation: Equation, fitting: list[Equation], *, beyond_doubt: bool
) -> str:
    """Why the exception may be right as it stands, or nothing. `beyond_doubt` is about the relation."""
    line, result = equation.line, equation.result
    is_mean = operation is rounding.MEAN
    reasons = {
        "A footnote may explain it.": _has_footnote(equation) and not any(map(_has_footnote, fitting)),
        f"This {grid.line_word} may be computed from the others.": SUMMARY.search(line.leaf)
        or GAIN.search(line.leaf),
        "Its unit is not that of the others.": all(other.result.unit != result.unit for other in fitting)
        or all(_units(other) != _units(equation) for other in fitting),
        "The mean may be weighted.": is_mean and _may_be_weighted(grid, equation),
        f"The mean may cover other {grid.field_word}s.": is_mean
        and not beyond_doubt
        and _leaves_out_a_neighbour(grid, equation),
        "It fits if the zeros are left out.": is_mean and _fits_without_zeros(equation),
        "It may be a share of a total that is not printed.": operation is rounding.RATIO
        and "%" in grid.field_of(result).label + result.unit,
        "It fits if one more number is counted.": operation.takes_list
        and _fits_with_one_more(grid, operation, equation),
        "A total is less than the sum if its parts overlap.": operation is rounding.SUM
        and _may_be_a_union(equation),
        "Its numbers are of another size, and may be summed up in another way.": is_mean
        and _is_of_another_size(equation, fitting),
        "Its cells list more numbers than the others do.": all(
            _longest_cell(equation) > _longest_cell(other) for other in fitting
        ),
        "It may be computed from the number before its brackets.": operation.takes_list
        and _fits_before_the_brackets(operation, equation),
        "It may be the larger number divided by the smaller.": operation is rounding.RATIO
        and all(other.result.value >= 1 for other in (equation, *fitting))
        and rounding.fit(operation, equation.numerals[::-1], result.number) == "fits",
        "A mean of ratios can differ this little from the ratio of the means.": _may_be_a_mean_of_ratios(
            operation, equation
        ),
        "It fits another way of comparing, or another reference.": operation in rounding.COMPARISONS
        and _fits_another_comparison(grid, operation, equation, fitting),
        f"It may stand for several {grid.line_word}s.": _may_cover_other_lines(grid, equation),
    }
    return next((words for words, applies in reasons.items() if applies), "")


def _has_footnote(equation: Equation) -> bool:
    numbers = equation.result, *equation.inputs
    return any(number.printed.marks for number in numbers) or bool(FOOTNOTE.search(equation.line.label))


def _is_of_another_size(equation: Equation, fitting: list[Equation]) -> bool:
    """A row of mean scores may also hold a count or a test statistic, which is no mean of those below it."""
    own, *others = (median(abs(number.value) for number in each.inputs) for each in (equation, *fitting))
    return not min(others) / _OTHER_SIZE <= own <= max(others) * _OTHER_SIZE


def _may_be_a_mean_of_ratios(operation: Operation, equation: Equation) -> bool:
    """Whether a ratio of numbers that may be means is off by so little that only many digits show it."""
    if operation.kind not in ("ratio", "percentage") or all(number.step >= 1 for number in equation.numerals):
        return False
    computed = operation.function(*(number.value for number in equation.inputs))
    return abs(computed - equation.result.value) < _MEAN_OF_RATIOS * abs(computed)


def _units(equation: Equation) -> list[str]:
    """The units of the inputs. A percent sign is often left off."""
    return [number.unit.replace("%", "") for number in equation.inputs]


def _longest_cell(equation: Equation) -> int:
    return max(len(number.cell.values) for number in (equation.result, *equation.inputs))


def _may_be_a_union(equation: Equation) -> bool:
    values = [number.value for number in equation.inputs]
    return min(values) <= equation.result.value < sum(values)


def _fits_before_the_brackets(operation: Operation, equation: Equation) -> bool:
    """In `23 (1.92%)`, the share may come from a mean count that was rounded first."""
    numbers = equation.result, *equation.inputs
    if any(number.column.slot >= 0 for number in numbers):
        return False
    result, *inputs = (number.printed.number for number in numbers)
    return rounding.fit(operation, inputs, result) == "fits"


def _fits_without_zeros(equation: Equation) -> bool:
    """A zero may stand for a task that a method cannot try, and that its mean leaves out."""
    others = [number for number in equation.numerals if number.value]
    return bool(others) and rounding.fit(rounding.MEAN, others, equation.result.number) == "fits"


def _fits_with_one_more(grid: NumberGrid, operation: Operation, equation: Equation) -> bool:
    """Whether the result also counts a number among or beside its parts, which other lines may lack."""
    line = list(grid.other_way.by_field[equation.line].values())
    line.sort(key=lambda number: grid.fields.index(grid.field_of(number)))
    places = [line.index(number) for number in equation.inputs]
    return any(
        rounding.fit(operation, [*equation.numerals, extra.number], equation.result.number) == "fits"
        for extra in line[max(0, min(places) - 1) : max(places) + 2]
        if extra is not equation.result and extra not in equation.inputs
    )


def _fits_another_comparison(
    grid: NumberGrid, operation: Operation, equation: Equation, fitting: list[Equation]
) -> bool:
    """Whether a gain is in other terms, has the sign of a metric where lower is better, or has its own baseline."""
    printed = equation.result.number
    # Where the lines are metrics, a fall may be a gain in one of them. Elsewhere the sign is simply wrong.
    are_metrics = any(each.line.better or metric_in(each.line.label) for each in (equation, *fitting))
    if rounding.fit(operation, equation.numerals, rounding.negated(printed)) == "fits":
        return are_metrics
    in_other_terms = [(other, equation.inputs) for other in rounding.COMPARISONS]
    pairs = list(_with_other_references(grid, equation))
    against_others = [(operation, pair) for pair in pairs]
    # The best of all is so usual a reference that it is also tried in other terms.
    for own in equation.inputs:
        others = [number for pair in pairs if own in pair for number in pair if number is not own]
        others = [number for number in others if number.column.slot == own.column.slot]
        for best in (min, max) if others else ():
            reference = best(others, key=lambda number: number.value)
            in_other_terms += [(other, (own, reference)) for other in rounding.COMPARISONS]
    return any(
        rounding.fit(tried, [number.number for number in pair], result) == "fits"
        for tried, pair in chain(in_other_terms, against_others)
        for result in ([printed, rounding.negated(printed)] if are_metrics else [printed])
    )


def _with_other_references(grid: NumberGrid, equation: Equation) -> Iterator[tuple[TableNumber, TableNumber]]:
    """The two inputs, with either replaced by another number of the row or column that they share."""
    first, second = equation.inputs
    for number in grid.numbers.values():
        shares_row = number.row is first.row is second.row
        shares_column = number.column is first.column is second.column
        if (shares_row or shares_column) and number not in (equation.result, first, second):
            yield from ((first, number), (number, second))


def _may_be_weighted(grid: NumberGrid, equation: Equation) -> bool:
    """An overall score over parts of nearly equal size strays from their mean only where they differ most."""
    values = [number.value for number in equation.inputs]
    error = abs(fmean(values) - equation.result.value)
    target = grid.field_of(equation.result)
    plain_mean = MEAN_OR_SUM.search(target.label) and "weight" not in target.label.casefold()
    return not plain_mean and error < 0.01 * (max(values) - min(values))


def _leaves_out_a_neighbour(grid: NumberGrid, equation: Equation) -> bool:
    """Whether a mean passes over a field beside its parts that looks like one of them.

    Scores rise and fall together, so the mean of some of them is often close to the mean of all by chance.
    """

    def traits(field: GridHeading) -> tuple[object, ...]:
        return field.slot, field.block, field.group, field.path[:-1], words_of(field.leaf)

    target, *parts = map(grid.field_of, (equation.result, *equation.inputs))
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


def _may_cover_other_lines(grid: NumberGrid, equation: Equation) -> bool:
    """Whether a line beside this one has some inputs and no result, as when one result stands for both."""
    line, target = equation.line, grid.field_of(equation.result)
    fields = {grid.field_of(number) for number in equation.inputs if number.table is grid.table}
    at = grid.lines.index(line)
    return any(
        (other, target) not in grid.numbers
        and 0 < sum((other, field) in grid.numbers for field in fields) < len(fields)
        for other in grid.lines[max(0, at - 1) : at + 2]
        if other.block == line.block
    )
