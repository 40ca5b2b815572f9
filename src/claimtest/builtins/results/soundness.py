"""Whether the chosen rows are the runs: all of them, and nothing else."""

import re
from collections import Counter

from claimtest.builtins.results.table import RunTable, cell, rows_by_text
from claimtest.plugins import Row
from claimtest.readers.names import quoted, rule_name

# By arm, then seed or item.
RowsByArm = dict[str, dict[str, Row]]

_WHOLE = re.compile(r"0*(\d{1,40})(?:[.,]00?)?")
_NUMBERED = re.compile(r"(\D*)\d+")
_SUMMARY = re.compile(
    r"(grand_|sub_?)?totals?|sum|mean|average|avg|median|overall|all|std|std_?dev|sd|se|sem|min|max|best"
    r"|(macro|micro|weighted)_(mean|average|avg)|(mean|average|avg)_(of_|over_)?\d+_\w+|(mean|average|avg)\d+"
)
_SUMMARY_OPENING = re.compile(rf"(?:{_SUMMARY.pattern})(_.*)?")
# An id has a digit, and is neither a phrase, a range of seeds, a percentile nor a comment.
_NO_ID = re.compile(r"\D*|.*[\s%].*|\d+[-–]\d+|//.*")
_PROGRESS = re.compile(
    r"(step|epoch|episode|frame|update|checkpoint|ckpt|token|time|(\b|_)(iter|iteration|round))s?(\b|_)"
)
# `num_epochs` or `max_steps` may be how long a run was meant to be, and not how far it came.
_SETTING = re.compile(r"(\b|_)(n|num|max|total|limit|budget|warmup|per)(\b|_)")
_OUTCOMES = ("state", "status")


def unit_label(row: Row, column: int) -> str:
    """A row's seed or item. A spreadsheet or a data frame turns seed 3 into 3.0, which is undone."""
    label = cell(row, column)
    return whole[1] if (whole := _WHOLE.fullmatch(label)) else label


def refuse_summaries(
    table: RunTable, runs: RowsByArm, unit: int, chosen: set[int | None], *, items: bool
) -> None:
    """A row of means taken for one more run would narrow the interval. `chosen` columns were picked by name."""
    for column in {0, unit} - chosen:
        for units in runs.values():
            labels = [unit_label(row, column) for row in units.values()]
            odd = _named_as_summaries(labels, _SUMMARY_OPENING if column == unit and not items else _SUMMARY)
            odd |= _unlike_the_numbered(labels, items=items) if column == unit else set()
            for row, label in zip(units.values(), labels, strict=True):
                if label in odd:
                    message = f"{quoted([label])} looks like a summary of other rows, not a run"
                    table.report(row.line, f"{message}; delete the row, or list what to keep under `where`")


def _named_as_summaries(labels: list[str], names: re.Pattern[str]) -> set[str]:
    counts, numbered = Counter(labels), any(map(str.isdigit, labels))
    found = set()
    for label in reversed(labels) if len(labels) > 1 else ():
        if counts[label] == 1 and not label.isdigit() and names.fullmatch(rule_name(label)):
            found.add(label)
        elif not numbered:
            # Among items named by words, "mean" in mid-table is just another item.
            break
    # Runs may all be named like `best_1`.
    return found if len(found) < len(labels) else set()


def _unlike_the_numbered(labels: list[str], *, items: bool) -> set[str]:
    """Labels such as `Mittelwert` among 0, 1, 2 or run-1, run-2, whatever their language."""
    prefixes = {label: match[1] for label in labels if (match := _NUMBERED.fullmatch(label))}
    if not prefixes:
        return set()
    ((prefix, numbered),) = Counter(prefixes.values()).most_common(1)
    # Items have all sorts of ids, such as cifar10, cifar100 and svhn, so fewer of their rows are suspect.
    suspect, fewest = (labels[-5:], 10 if prefix else 2) if items else (labels, 2)
    odd = {label for label in suspect if prefixes.get(label) != prefix and _NO_ID.fullmatch(label)}
    return odd if numbered >= fewest and numbered + len(odd) == len(labels) else set()


def find_lost_runs(
    table: RunTable, runs: RowsByArm, unit: int, arm: int | None, kept_texts: dict[int, set[str]]
) -> None:
    """Name the runs that `where` loses by asking for a step, or the like, that they never reached.

    Runs that die early are usually the worst, so judging only the others flatters their arm.
    """
    for column in kept_texts.keys() - {unit, arm}:
        heading = table.header.cells[column]
        spelt = rule_name(heading)
        is_progress = bool(_PROGRESS.search(spelt))
        tells_fate = spelt in _OUTCOMES or (is_progress and not _SETTING.search(spelt))
        others = {other: texts for other, texts in kept_texts.items() if other != column}
        for name, units in runs.items():
            own = others | ({} if arm is None else {arm: {cell(row, arm) for row in units.values()}})
            by_unit = table.once(rows_by_text, unit)
            # Unless runs have a row for several values of the column, `where` picks runs and loses none.
            first = cell(next(iter(units.values())), unit) if units else ""
            if not tells_fate and sum(_meets(row, own) for row in by_unit.get(first, ())) < 2:
                continue
            absent = (rows for rows in by_unit.values() if unit_label(rows[0], unit) not in units)
            lost = {unit_label(row, unit): row for rows in absent for row in rows if _meets(row, own)}
            if not lost:
                continue
            runs_lost = f"{quoted([table.header.cells[unit]])} {quoted(lost)}" + (
                f" of `{name}`" if name else ""
            )
            condition = f"{quoted([heading])} is {quoted(sorted(kept_texts[column]))}"
            message = f"there are rows for {runs_lost}, but none where {condition}"
            if is_progress:
                remedy = "ask for a step that all runs reached, or list the runs to keep under `where`"
                table.report(next(iter(lost.values())).line, f"{message}; {remedy}")
            else:
                table.notes.append(f"Some runs are left out: {message}.")


def _meets(row: Row, texts: dict[int, set[str]]) -> bool:
    return all(cell(row, column) in allowed for column, allowed in texts.items())


def require_same_units(table: RunTable, runs: RowsByArm, unit: int) -> None:
    holders = {label: name for name, units in reversed(runs.items()) for label in units}
    for name, units in runs.items():
        if missing := [label for label in holders if label not in units]:
            holder = holders[missing[0]]
            table.report(
                runs[holder][missing[0]].line,
                f"`{name}` has no row for {quoted([table.header.cells[unit]])} {quoted(missing)}, as "
                f"`{holder}` has here; add what is missing, or set `paired: false` if the runs are unrelated",
            )
