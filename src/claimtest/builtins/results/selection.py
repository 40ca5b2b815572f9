"""Choose the rows that a claim is about: by `where`, and by the arms that its rules name."""

import re
from collections import defaultdict
from typing import NamedTuple

from claimtest.builtins.results.numbers import Numbers, readings
from claimtest.builtins.results.table import RunTable, cell, rows_by_text
from claimtest.errors import suggest
from claimtest.plugins import Row
from claimtest.readers.names import quoted, rule_name, tidy

_MISSING = {"", "-", "?", "n/a", "na", "nan", "null"}
_VERSION = re.compile(r"\d+\.[1-9]\d*")
_DAMAGED = ("damaged",)


class Selection(NamedTuple):
    """The rows that match or may match; why each of the latter is in doubt, by its `id`; the texts that match."""

    rows: list[Row]
    doubts: dict[int, str]
    matches: dict[int, set[str]]


def apply_where(
    table: RunTable, numbers: Numbers, where: dict[int, list[str]], arm_column: int | None
) -> Selection:
    if not where:
        return Selection(table.rows, {}, {})
    matches: dict[int, set[str]] = {}
    kept: dict[int, set[str]] = {}
    doubts: dict[int, str] = {}
    for column, values in where.items():
        by_text, index = table.once(rows_by_text, column), table.once(_texts_by_key, column)
        matched = {
            text for value in values for text in _matching(table, numbers, column, tidy(value), values)
        }
        alike = [
            ("name", rule_name(value)) for value in values if column != arm_column and not readings(value)
        ]
        doubtful = {text for key in (_DAMAGED, *alike) for text in index.get(key, ())} - matched
        for text in doubtful:
            doubt = f"{quoted([table.header.cells[column]])} is {quoted([text]) if text else 'empty'}"
            doubts.update(dict.fromkeys(map(id, by_text[text]), doubt))
        matches[column], kept[column] = matched, matched | doubtful
    # Start from the condition that keeps the fewest rows, so that a case costs only as much as its own rows.
    groups = ([table.once(rows_by_text, column)[text] for text in texts] for column, texts in kept.items())
    fewest = min(groups, key=lambda lists: sum(map(len, lists)))
    rows = [row for rows in fewest for row in rows if all(cell(row, c) in texts for c, texts in kept.items())]
    return Selection(sorted(rows, key=lambda row: row.line), doubts, matches)


def _texts_by_key(table: RunTable, column: int) -> dict[object, list[str]]:
    """A column's distinct texts, under each form by which `where` may ask for them."""
    index: dict[object, list[str]] = defaultdict(list)
    for text in table.once(rows_by_text, column):
        damaged = [_DAMAGED] if text.lower() in _MISSING or text.startswith("#") else []
        for key in {text.casefold(), *readings(text).values(), ("name", rule_name(text)), *damaged}:
            index[key].append(text)
    return index


def _matching(table: RunTable, numbers: Numbers, column: int, value: str, listed: list[str]) -> set[str]:
    """The texts in a column that equal `value`, as words or as numbers. `listed` are all the values asked for."""
    by_text, index = table.once(rows_by_text, column), table.once(_texts_by_key, column)
    texts = set(index.get(value.casefold(), ()))
    # The claim file is YAML, where a point is the decimal mark.
    if (number := next(iter(readings(value).values()), None)) is not None:
        candidates = set(index.get(number, ())) - texts - {*listed}
        equal = {
            text for text in candidates if numbers.choose(by_text[text][0], column, readings(text)) == number
        }
        if value.isdigit():
            # Different ids of 17 digits or more can round to one float.
            equal -= {text for text in equal if text.isdigit() and text.lstrip("0") != value.lstrip("0")}
        # As numbers 1.1 and 1.10 are equal, and as versions they are not.
        versions = sorted(text for text in equal if _VERSION.fullmatch(value) and _VERSION.fullmatch(text))
        if versions and texts:
            table.notes.append(
                f"`where` keeps the rows with `{value}`, not those with {quoted(versions)}. List both to keep both."
            )
            equal -= {*versions}
        elif versions:
            table.notes.append(
                f"`where` asks for `{value}`, and takes {quoted(versions)} for the same number."
            )
        texts |= equal
    if not texts:
        hint = suggest(value, list(by_text)[:2000]) or f"; it has {quoted(by_text)}"
        heading = quoted([table.header.cells[column]])
        table.report(table.header.line, f"`where` asks for `{value}`, which {heading} never has{hint}")
    return texts


def assign_arms(table: RunTable, rows: list[Row], column: int, arms: set[str]) -> dict[str, str]:
    """Map each spelling in the arm column to the arm of the rules that it stands for."""
    heading = table.header.cells[column]
    lines: dict[str, int] = {}
    for row in rows:
        if label := cell(row, column):
            lines.setdefault(label, row.line)
        else:
            table.report(row.line, f"{quoted([heading])} is empty, so this row belongs to no arm")
    names = {label: (rule_name(label), rule_name(f"{heading} {label}")) for label in lines}
    assigned: dict[str, str] = {}
    for arm in sorted(arms):
        name = rule_name(arm)
        labels = [label for label in lines if name in names[label] and (label == arm or label not in arms)]
        if not labels:
            known = [name for name, _ in names.values()]
            hint = suggest(name, known[:2000]) or (f"; the arms are {quoted(known)}" if known else "")
            among = " among the rows that `where` keeps" if len(rows) < len(table.rows) else ""
            table.report(table.header.line, f"no arm `{arm}` in {quoted([heading])}{among}{hint}")
        elif others := [label for label in labels if label.casefold() != labels[0].casefold()]:
            message = f"the arm `{arm}` could mean {quoted(labels)}"
            table.report(lines[others[0]], f"{message}; spell them alike, or keep one with `where`")
        for label in labels:
            if assigned.setdefault(label, arm) != arm:
                table.report(lines[label], f"`{assigned[label]}` and `{arm}` both mean {quoted([label])}")
    return assigned
