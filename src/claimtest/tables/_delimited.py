"""CSV, TSV and Markdown tables: find the separator and the header, then the rows under it."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice, pairwise

from claimtest.tables._names import rule_name, tidy
from claimtest.tables._sheet import MAX_COLUMNS, Row, Sheet

_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
_HEADER_WITHIN = 100
_RULER = re.compile(r"[\s:|+]*[-=]{3}[-=\s:|+]*|(?:```|~~~)\w*")


def read_delimited(text: str, *, shown: str, unit_column: str, expected: set[str]) -> Sheet:
    """Split `text` into cells. The header is the early row that names most of the `expected` columns."""
    separator, header = _find_header(text, {rule_name(name) for name in expected})
    # Spreadsheets that write decimal commas separate with semicolons or tabs, and group digits by points.
    sheet = Sheet(shown, header, point_is_decimal=separator not in ";\t")
    if len(header.cells) > MAX_COLUMNS:
        sheet.report(header.line, f"the table has more than {MAX_COLUMNS:,} columns")
        sheet.raise_problems()
    named = max((i + 1 for i, heading in enumerate(header.cells) if heading), default=0)
    widths = set()
    for line, cells in _records(text, separator):
        if line <= header.line:
            continue
        if cells is None:
            sheet.report(line, 'a quoted cell is not closed, or goes on after its closing `"`')
        elif _is_padding(cells, header.cells) or (not sheet.rows and _is_units(cells, header, unit_column)):
            continue
        elif len(cells) >= named and not any(map(tidy, cells[named:])):
            sheet.add(Row(line, cells))
            widths.add(len(cells))
        elif not cells[0].lstrip().startswith("#"):
            sheet.report(line, _misfit(len(cells), named, separator))
    if separator == "," and len(widths) > 1:
        # A decimal comma shifts a row by one cell, which an empty last column would hide.
        for row in sheet.rows:
            if len(row.cells) > len(header.cells) and _may_hold_split_number(row.cells):
                sheet.report(row.line, _misfit(len(row.cells), named, separator))
    return sheet


def _records(text: str, separator: str) -> Iterator[tuple[int, list[str] | None]]:
    """Yield each record with its first line; None stands for one whose quotes are broken."""
    text = re.sub(rf'" +(?={re.escape(separator)}|$)', '"', text, flags=re.MULTILINE)
    reader = csv.reader(io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=True)
    while True:
        line = reader.line_num + 1
        try:
            yield line, next(reader)
        except StopIteration:
            return
        except csv.Error:
            yield line, None


def _find_header(text: str, expected: set[str]) -> tuple[str, Row]:
    top = "".join(islice(io.StringIO(text), _HEADER_WITHIN))
    best, found = (-1, False, 0), (",", Row(1, []))
    for separator in _SEPARATORS:
        for line, cells in _records(top, separator):
            headings = [tidy(cell) for cell in (cells or [])[: MAX_COLUMNS + 1]]
            named = [heading for heading in headings if heading]
            matched = len(expected.intersection(map(rule_name, named)))
            words = sum(any(map(str.isalpha, heading)) for heading in named)
            if (score := (matched, len(named) > 1, words)) > best:
                best, found = score, (separator, Row(line, headings))
    return found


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
    message = f"this row has {cells} cell{'s' * (cells != 1)}, but the header has {columns}"
    if cells < columns:
        return f"{message}; complete the row or, if it is a note, start it with `#`"
    return f"{message}; put a cell that holds a {_SEPARATORS[separator]} in double quotes"
