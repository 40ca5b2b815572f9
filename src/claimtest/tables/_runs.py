"""From a file to the value of each metric, for each arm and each seed or item."""

import re
from collections import Counter
from pathlib import Path

from claimtest.errors import InputError, Problem
from claimtest.files import read_text
from claimtest.tables._delimited import read_delimited
from claimtest.tables._json_lines import is_json, read_json_lines
from claimtest.tables._names import quoted, rule_name
from claimtest.tables._numbers import Numbers
from claimtest.tables._selection import apply_where, assign_arms
from claimtest.tables._sheet import ABSENT, Row, Sheet

_MAX_BYTES = 50 * 2**20
_OTHER_FORMATS = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".parquet", ".feather", ".pkl", ".npz"}
_WHOLE = re.compile(r"0*(\d{1,40})(?:[.,]00?)?")
_SUMMARY = re.compile(
    r"(grand_|sub_?)?totals?|sum|mean|average|avg|median|overall|all|std|std_?dev|sd|se|sem|min|max|mean_std"
)


def read_runs(
    path: Path,
    *,
    shown: str,
    unit_column: str,
    arm_column: str | None,
    where: dict[str, str | list[str]],
    wanted: set[str],
    arms: set[str],
    paired: bool,
    decimal: str | None = None,
) -> dict[str, dict[str, dict[str, float]]]:
    """Read a CSV, TSV or JSON Lines file as arm -> seed or item -> metric -> value, in the file's order.

    Only the `wanted` metrics of the named `arms` are read, and both come back under the names asked for,
    however the file capitalises or punctuates them. Without `arm_column` the one arm is "". A value with a
    percent sign is the number printed: `76.3%` is 76.3. `decimal` declares the decimal mark.

    Raises InputError with every problem found, naming the file as `shown`.
    """
    expected = {unit_column, *wanted, *where, *([arm_column] if arm_column else [])}
    sheet = _read_sheet(path, shown, unit_column, expected, decimal)
    unreadable = len(sheet.problems)
    unit = sheet.column(unit_column, "the seeds or items")
    arm = sheet.column(arm_column, "the arms") if arm_column else None
    filters: dict[int, list[str]] = {}
    for name, values in where.items():
        filters[sheet.column(name, "`where`")] = [values] if isinstance(values, str) else values
    metrics = {name: sheet.column(name, "the metric in the rule") for name in sorted(wanted)}
    if ABSENT in (unit, arm, *filters):
        sheet.raise_problems()

    numbers = Numbers(sheet, decimal)
    before = len(sheet.problems)
    rows, doubts = apply_where(sheet, numbers, filters, arm)
    if all(id(row) in doubts for row in rows):
        if len(sheet.problems) == before:
            sheet.report(sheet.header.line, "no row meets all the conditions of `where` at once")
        sheet.raise_problems()
    if arm is None and arms - {""}:
        sheet.report(None, f"the rules name the arms {quoted(sorted(arms))}, but `arm_column` is not given")
    runs = _group(sheet, rows, doubts, unit, arm, arms)
    _refuse_summaries(sheet, runs, unit, chosen={arm, *filters})
    if paired and not unreadable:
        _require_same_units(sheet, runs, unit)

    kept = sorted((row for units in runs.values() for row in units.values()), key=lambda row: row.line)
    columns = {
        name: numbers.read_column(kept, column) for name, column in metrics.items() if column != ABSENT
    }
    sheet.raise_problems()
    measured = {id(row): {name: columns[name][i] for name in columns} for i, row in enumerate(kept)}
    return {name: {label: measured[id(row)] for label, row in units.items()} for name, units in runs.items()}


def _read_sheet(path: Path, shown: str, unit_column: str, expected: set[str], decimal: str | None) -> Sheet:
    if decimal not in (None, ".", ","):
        raise InputError(Problem(shown, None, None, f'`decimal` is "." or ",", not `{decimal}`'))
    if (suffix := path.suffix.lower()) in _OTHER_FORMATS:
        raise InputError(Problem(shown, None, None, f"a {suffix} file cannot be read; save the table as CSV"))
    text = read_text(path, shown=shown, limit=_MAX_BYTES)
    if is_json(text):
        sheet = read_json_lines(text, shown=shown, decimal=decimal)
    else:
        sheet = read_delimited(text, shown=shown, unit_column=unit_column, expected=expected)
    if not sheet.rows:
        if not sheet.problems:
            sheet.report(None, "there are no rows under the header" if text.strip() else "the file is empty")
        sheet.raise_problems()
    return sheet


def _group(
    sheet: Sheet, rows: list[Row], doubts: dict[int, str], unit: int, arm: int | None, arms: set[str]
) -> dict[str, dict[str, Row]]:
    heading = quoted([sheet.header.cells[unit]])
    assigned = {"": ""} if arm is None else assign_arms(sheet, rows, arm, arms)
    runs: dict[str, dict[str, Row]] = {}
    # Rows in doubt come last, to see whether leaving one out would lose a run.
    for row in sorted(rows, key=lambda row: id(row) in doubts):
        if (name := assigned.get("" if arm is None else row.cell(arm))) is None:
            continue
        units = runs.setdefault(name, {})
        label = row.cell(unit)
        # A spreadsheet or a data frame turns seed 3 into 3.0.
        label = whole[1] if (whole := _WHOLE.fullmatch(label)) else label
        if id(row) in doubts:
            if label not in units:
                sheet.report(row.line, f"{doubts[id(row)]}, so `where` cannot tell whether this run belongs")
        elif rule_name(label) in ("", "-", "n_a", "nan", "null"):
            sheet.report(
                row.line, f"{heading} is {quoted([label]) if label else 'empty'}; each row needs one"
            )
        elif label in units:
            sheet.report(row.line, _repeated(sheet, units[label], row, unit, name))
        else:
            units[label] = row
    return runs


def _repeated(sheet: Sheet, first: Row, again: Row, unit: int, arm: str) -> str:
    headings = sheet.header.cells
    message = f"{quoted([headings[unit]])} {quoted([again.cell(unit)])}{f' of `{arm}`' * bool(arm)} "
    message += f"is already on line {first.line}"
    if differing := [name for i, name in enumerate(headings) if name and first.cell(i) != again.cell(i)]:
        choose = "`where`" if arm else "`where` or `arm_column`"
        return f"{message}; the rows differ in {quoted(differing, 5)}: tell them apart with {choose}"
    return f"{message}; delete one of the two rows"


def _refuse_summaries(
    sheet: Sheet, runs: dict[str, dict[str, Row]], unit: int, chosen: set[int | None]
) -> None:
    """A row of means taken for one more run would narrow the interval."""
    for column in {0, unit} - chosen:
        for units in runs.values():
            labels = [row.cell(column) for row in units.values()]
            counts = Counter(labels)
            numbered = any(map(str.isdigit, labels))
            at_foot = True
            for row, label in reversed(list(zip(units.values(), labels, strict=True))):
                summary = counts[label] == 1 and bool(_SUMMARY.fullmatch(rule_name(label)))
                # Among items named by words, "mean" in mid-table is just another item.
                at_foot &= summary
                if summary and (at_foot or numbered) and len(labels) > 1:
                    message = f"`{label}` looks like a summary of other rows, not a run"
                    sheet.report(row.line, f"{message}; delete the row, or list what to keep under `where`")


def _require_same_units(sheet: Sheet, runs: dict[str, dict[str, Row]], unit: int) -> None:
    holders = {label: name for name, units in reversed(runs.items()) for label in units}
    for name, units in runs.items():
        if missing := [label for label in holders if label not in units]:
            holder = holders[missing[0]]
            sheet.report(
                runs[holder][missing[0]].line,
                f"`{name}` has no row for {quoted([sheet.header.cells[unit]])} {quoted(missing)}, as "
                f"`{holder}` has here; add what is missing, or set `paired: false` if the runs are unrelated",
            )
