"""Finding a sheet's header, and the rows under it that hold data."""

import re
from itertools import pairwise, takewhile

from claimtest.builtins.results.table import RunTable
from claimtest.errors import MERGE_CONFLICT
from claimtest.plugins import Row, Sheet
from claimtest.plugins.reader import HEADER_WITHIN, MAX_COLUMNS
from claimtest.readers.names import quoted, rule_name, tidy
from claimtest.words import counted

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
# A spreadsheet's errors, such as `#N/A` and `#DIV/0!`, are cells and not comments.
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")
_RULER = re.compile(r"[\s:|+]*[-=]{3}[-=\s:|+]*|(?:```|~~~)\w*")


def find_header(sheets: list[Sheet], expected: set[str]) -> tuple[int, Row]:
    """The index of a sheet, and the row near its top that names most of the `expected` columns."""
    names = set(map(rule_name, expected))
    best, found = (-1, False, 0), (0, Row(1, []))
    for index, sheet in enumerate(sheets):
        for line, cells in (
            [sheet.header] if sheet.header else takewhile(lambda r: r.line <= HEADER_WITHIN, sheet.rows)
        ):
            headings = [tidy(cell) for cell in cells[: MAX_COLUMNS + 1]]
            named = [heading for heading in headings if heading]
            matched = len(names.intersection(map(rule_name, named)))
            words = sum(any(map(str.isalpha, heading)) for heading in named)
            if (score := (matched, len(named) > 1, words)) > best:
                best, found = score, (index, Row(line, headings))
    return found


def table_under(header: Row, sheet: Sheet, unit_column: str) -> RunTable:
    """Leave out titles, blank rows, rulers, units and comments, and report rows that do not fit the header."""
    table = RunTable(sheet.shown, header, sheet.separator)
    if sheet.header:
        table.rows, table.problems = sheet.rows, sheet.problems
        return table
    if len(header.cells) > MAX_COLUMNS:
        table.report(header.line, f"the table has more than {MAX_COLUMNS:,} columns")
        table.raise_problems()
    table.problems = [problem for problem in sheet.problems if (problem.line or 0) > header.line]
    named = max((i + 1 for i, heading in enumerate(header.cells) if heading), default=0)

    def refuse(row: Row) -> None:
        table.report(row.line, _misfit(len(row.cells), named, sheet.separator))

    for row in sheet.rows:
        line, cells = row
        if line <= header.line or _is_padding(cells, header.cells):
            continue
        if not table.rows and _is_units(cells, header, unit_column):
            continue
        if len(cells) >= named and not any(map(tidy, cells[named:])):
            table.rows.append(row)
        elif cells[0].startswith("<<<<<<< "):
            table.report(line, MERGE_CONFLICT)
        elif not cells[0].lstrip().startswith("#"):
            refuse(row)
    _drop_commented(table)
    if sheet.separator == "," and len({len(row.cells) for row in table.rows}) > 1:
        # A decimal comma shifts a row by one cell, which an empty last column would hide.
        for row in table.rows:
            if len(row.cells) > len(header.cells) and _may_hold_split_number(row.cells):
                refuse(row)
    return table


def _drop_commented(table: RunTable) -> None:
    """Leave out whole rows that start with `#`, unless all do, or the first column holds sentences."""
    commented = [row.line for row in table.rows if _COMMENT.match(row.cells[0])]
    others = [row for row in table.rows if not _COMMENT.match(row.cells[0])] if commented else []
    if others and not any(len(row.cells[0].split()) > 4 for row in others):
        table.rows = others
        lines = quoted(map(str, commented)).replace("`", "")
        table.notes.append(
            f"Rows of `{table.shown}` that start with `#` are left out as comments: line {lines}."
        )


def _is_padding(cells: list[str], headings: list[str]) -> bool:
    """Blank rows, rulers, code fences, and the header again where two files were joined."""
    joined = tidy("".join(cells))
    if not joined or (not joined[0].isalnum() and _RULER.fullmatch(joined)):
        return True
    return len(cells) == len(headings) and all(tidy(a) == b for a, b in zip(cells, headings, strict=True))


def _is_units(cells: list[str], header: Row, unit_column: str) -> bool:
    """A row such as `,-,%,ms` under the header holds no digit and no seed, so it cannot be a run."""
    units = [c for c, h in zip(cells, header.cells, strict=False) if rule_name(h) == rule_name(unit_column)]
    return bool(units) and not any(map(str.isalpha, units[0])) and not any(map(str.isdigit, "".join(cells)))


def _may_hold_split_number(cells: list[str]) -> bool:
    return any(a[-1:].isdigit() and "." not in a and b.isdigit() for a, b in pairwise(cells))


def _misfit(cells: int, columns: int, separator: str) -> str:
    message = f"this row has {counted(cells, 'cell')}, but the header has {columns}"
    if cells < columns:
        return f"{message}; complete the row or, if it is a note, start it with `#`"
    return f"{message}; put a cell that holds a {_SEPARATORS.get(separator, 'separator')} in double quotes"
