"""From a table to the value of each metric, for each arm and each seed or item."""

import re
from collections import Counter

from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.numbers import Numbers
from claimtest.builtins.results.selection import apply_where, assign_arms
from claimtest.builtins.results.table import ABSENT, RunTable, cell
from claimtest.plugins import Row
from claimtest.readers.names import quoted, rule_name

# By arm, then seed or item, then metric.
Runs = dict[str, dict[str, dict[str, float]]]

_WHOLE = re.compile(r"0*(\d{1,40})(?:[.,]00?)?")
_SUMMARY = re.compile(
    r"(grand_|sub_?)?totals?|sum|mean|average|avg|median|overall|all|std|std_?dev|sd|se|sem|min|max|mean_std"
)


def pick_runs(
    table: RunTable, given: ResultsArguments, wanted: set[str], arms: set[str], *, paired: bool
) -> Runs:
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
    rows, doubts = apply_where(table, numbers, filters, arm)
    if all(id(row) in doubts for row in rows):
        if len(table.problems) == before:
            table.report(table.header.line, "no row meets all the conditions of `where` at once")
        table.raise_problems()
    runs = _group(table, rows, doubts, unit, arm, arms)
    _refuse_summaries(table, runs, unit, chosen={arm, *filters})
    if paired and not unreadable:
        _require_same_units(table, runs, unit)

    kept = sorted((row for units in runs.values() for row in units.values()), key=lambda row: row.line)
    columns = {
        name: numbers.read_column(kept, column) for name, column in metrics.items() if column != ABSENT
    }
    table.raise_problems()
    measured = {id(row): {name: columns[name][i] for name in columns} for i, row in enumerate(kept)}
    return {name: {label: measured[id(row)] for label, row in units.items()} for name, units in runs.items()}


def _group(
    table: RunTable, rows: list[Row], doubts: dict[int, str], unit: int, arm: int | None, arms: set[str]
) -> dict[str, dict[str, Row]]:
    heading = quoted([table.header.cells[unit]])
    assigned = {"": ""} if arm is None else assign_arms(table, rows, arm, arms)
    runs: dict[str, dict[str, Row]] = {}
    # Rows in doubt come last, to see whether leaving one out would lose a run.
    for row in sorted(rows, key=lambda row: id(row) in doubts):
        if (name := assigned.get("" if arm is None else cell(row, arm))) is None:
            continue
        units = runs.setdefault(name, {})
        label = cell(row, unit)
        # A spreadsheet or a data frame turns seed 3 into 3.0.
        label = whole[1] if (whole := _WHOLE.fullmatch(label)) else label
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


def _refuse_summaries(
    table: RunTable, runs: dict[str, dict[str, Row]], unit: int, chosen: set[int | None]
) -> None:
    """A row of means taken for one more run would narrow the interval."""
    for column in {0, unit} - chosen:
        for units in runs.values():
            labels = [cell(row, column) for row in units.values()]
            counts = Counter(labels)
            numbered = any(map(str.isdigit, labels))
            at_foot = True
            for row, label in reversed(list(zip(units.values(), labels, strict=True))):
                summary = counts[label] == 1 and bool(_SUMMARY.fullmatch(rule_name(label)))
                # Among items named by words, "mean" in mid-table is just another item.
                at_foot &= summary
                if summary and (at_foot or numbered) and len(labels) > 1:
                    message = f"`{label}` looks like a summary of other rows, not a run"
                    table.report(row.line, f"{message}; delete the row, or list what to keep under `where`")


def _require_same_units(table: RunTable, runs: dict[str, dict[str, Row]], unit: int) -> None:
    holders = {label: name for name, units in reversed(runs.items()) for label in units}
    for name, units in runs.items():
        if missing := [label for label in holders if label not in units]:
            holder = holders[missing[0]]
            table.report(
                runs[holder][missing[0]].line,
                f"`{name}` has no row for {quoted([table.header.cells[unit]])} {quoted(missing)}, as "
                f"`{holder}` has here; add what is missing, or set `paired: false` if the runs are unrelated",
            )
