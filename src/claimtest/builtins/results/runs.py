"""From a table to the value of each metric, for each arm and each seed or item."""

from typing import NamedTuple

from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.numbers import Numbers
from claimtest.builtins.results.selection import apply_where, assign_arms
from claimtest.builtins.results.soundness import (
    RowsByArm,
    find_lost_runs,
    refuse_summaries,
    require_same_units,
    unit_label,
)
from claimtest.builtins.results.table import ABSENT, RunTable, cell
from claimtest.plugins import Row
from claimtest.readers.names import quoted, rule_name

# By arm, then seed or item, then metric.
Runs = dict[str, dict[str, dict[str, float]]]


class Picked(NamedTuple):
    """`percent` names the metrics that are printed as percentages."""

    runs: Runs
    percent: set[str]
    notes: list[str]


def pick_runs(
    table: RunTable, given: ResultsArguments, wanted: set[str], arms: set[str], *, paired: bool
) -> Picked:
    """The `wanted` metrics of the named `arms`, in the file's order, or an `InputError` with every problem.

    Both come back under the names asked for, however the file capitalises or punctuates them. Without
    `arm_column` the one arm is "". A value with a percent sign is the number printed: `76.3%` is 76.3.
    """
    if not table.rows:
        if not table.problems:
            table.report(
                None, "there are no rows under the header" if table.header.cells else "the file is empty"
            )
        table.raise_problems()
    unreadable = len(table.problems)
    unit = table.column(given.unit, "the seeds or items")
    arm = table.column(given.arm_column, "the arms") if given.arm_column else None
    filters = {table.column(name, "`where`"): values for name, values in given.where.items()}
    metrics = {name: table.column(name, "the metric in the rule") for name in sorted(wanted)}
    if ABSENT in (unit, arm, *filters):
        table.raise_problems()

    numbers = Numbers(table, given.decimal)
    before = len(table.problems)
    rows, doubts, matches = apply_where(table, numbers, filters, arm)
    if all(id(row) in doubts for row in rows):
        if len(table.problems) == before:
            table.report(table.header.line, "no row meets all the conditions of `where` at once")
        table.raise_problems()
    runs = _group(table, rows, doubts, unit, arm, arms)
    refuse_summaries(table, runs, unit, {arm, *filters}, items=bool(given.unit_column))
    if given.seed_column:
        find_lost_runs(table, runs, unit, arm, matches)
    if paired and not unreadable:
        require_same_units(table, runs, unit)

    kept = sorted((row for units in runs.values() for row in units.values()), key=lambda row: row.line)
    columns = {
        name: numbers.read_column(kept, column) for name, column in metrics.items() if column != ABSENT
    }
    table.raise_problems()
    measured = {id(row): {name: columns[name][i] for name in columns} for i, row in enumerate(kept)}
    values = {
        name: {label: measured[id(row)] for label, row in units.items()} for name, units in runs.items()
    }
    return Picked(values, {name for name in wanted if metrics[name] in numbers.percent}, table.notes)


def _group(
    table: RunTable, rows: list[Row], doubts: dict[int, str], unit: int, arm: int | None, arms: set[str]
) -> RowsByArm:
    heading = quoted([table.header.cells[unit]])
    assigned = {"": ""} if arm is None else assign_arms(table, rows, arm, arms)
    runs: RowsByArm = {}
    # Rows in doubt come last, to see whether leaving one out would lose a run.
    for row in sorted(rows, key=lambda row: id(row) in doubts):
        if (name := assigned.get("" if arm is None else cell(row, arm))) is None:
            continue
        units = runs.setdefault(name, {})
        label = unit_label(row, unit)
        if id(row) in doubts:
            if label not in units:
                table.report(row.line, f"{doubts[id(row)]}, so `where` cannot tell whether this run belongs")
        elif rule_name(label) in ("", "-", "n_a", "nan", "null"):
            table.report(
                row.line, f"{heading} is {quoted([label]) if label else 'empty'}; each row needs one"
            )
        elif label in units:
            table.report(row.line, _repeated(table, units[label], row, unit, name))
        else:
            units[label] = row
    return runs


def _repeated(table: RunTable, first: Row, again: Row, unit: int, arm: str) -> str:
    headings = table.header.cells
    of_arm = f" of `{arm}`" if arm else ""
    message = (
        f"{quoted([headings[unit]])} {quoted([cell(again, unit)])}{of_arm} is already on line {first.line}"
    )
    if differing := [name for i, name in enumerate(headings) if name and cell(first, i) != cell(again, i)]:
        choose = "`where`" if arm else "`where` or `arm_column`"
        return f"{message}; the rows differ in {quoted(differing, 5)}: tell them apart with {choose}"
    return f"{message}; delete one of the two rows"
