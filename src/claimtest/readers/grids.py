"""Tables as people type them: finding the header, and the rows under it that hold data."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from claimtest.errors import MERGE_CONFLICT
from claimtest.plugins import ReadOptions, Sheet
from claimtest.plugins.reader import require_within_limits
from claimtest.readers import arrow
from claimtest.readers.names import quoted, rule_name, tidy
from claimtest.words import counted

HEADER_WITHIN = 100
_BATCH_ROWS = 20_000
_SEPARATORS = {",": "comma", ";": "semicolon", "\t": "tab", "|": "bar"}
# A spreadsheet's errors, such as `#N/A` and `#DIV/0!`, are cells and not comments.
_COMMENT = re.compile(r"\s*#(?!N/A|[A-Z/0]+[!?])")
_RULER = re.compile(r"[\s:|+]*[-=]{3}[-=\s:|+]*|(?:```|~~~)\w*")
_FIVE_WORDS = r"(\S+\s+){4}\S"


class Row(NamedTuple):
    """Cells as text, so that `3.10` keeps its digits, and the line on which the row starts."""

    line: int
    cells: list[str]


class RowBatch(NamedTuple):
    """Some rows: the line and the number of cells of each, and all their cells in one array. No row is empty."""

    lines: NDArray[Any]
    widths: NDArray[Any]
    cells: pa.Array


def in_batches(rows: Iterator[Row]) -> Iterator[RowBatch]:
    while batch := list(islice(rows, _BATCH_ROWS)):
        lines, widths = np.array([(row.line, len(row.cells)) for row in batch]).T
        yield RowBatch(lines, widths, arrow.from_texts([cell for row in batch for cell in row.cells]))


def find_header(top: Sequence[Row], expected: Iterable[str]) -> tuple[tuple[int, ...], Row]:
    """Among a table's first rows, the one that names most of the `expected` columns, and a score to compare it by.

    If none names any, it is the first that is as wide as most rows are.
    """
    names = set(map(rule_name, expected))
    rows = [Row(line, [tidy(cell) for cell in cells]) for line, cells in top]
    sizes = [(len(row.cells), _filled_width(row.cells)) for row in rows]
    usual = [Counter(size).most_common(1)[0][0] for size in zip(*filter(all, sizes), strict=True)]
    best: tuple[tuple[int, ...], Row] = ((-1,), Row(1, []))
    for row, size in zip(rows, sizes, strict=True):
        named = [heading for heading in row.cells if heading]
        matched = len(names.intersection(map(rule_name, named))) if names else 0
        fits = any(own == most for own, most in zip(size, usual, strict=False))
        words = sum(any(map(str.isalpha, heading)) for heading in named) if matched else 0
        is_heading = len(named) > 1 and not named[0].startswith("# ")
        if named and (score := (matched, is_heading, fits, words, -row.line, len(named))) > best[0]:
            best = (score, row)
    return best


def fill_under(header: Row, batches: Iterable[RowBatch], sheet: Sheet, options: ReadOptions) -> Sheet:
    """Leave out titles, blank rows, rulers, units and comments, and report rows that do not fit the header."""
    named = _filled_width(header.cells)
    sheet.headings, sheet.header_line = header.cells[:named], header.line
    chunks: list[list[pa.Array]] = [[] for _ in range(named)]
    lines, widths, count = [np.empty(0, int)], [np.empty(0, int)], 0
    for batch in batches if named else ():
        starts = np.cumsum(batch.widths) - batch.widths
        is_data = batch.lines > header.line
        odd = np.flatnonzero(is_data & _may_be_odd(batch, starts, sheet.headings))
        is_data[odd] = False
        first_data = -1 if count else int(is_data.argmax()) if is_data.any() else len(is_data)
        for index in odd.tolist():
            cells = batch.cells.slice(int(starts[index]), int(batch.widths[index])).to_pylist()
            if index < first_data and _is_units(cells, header, options.unit_column):
                continue
            if _holds_data(Row(int(batch.lines[index]), cells), header, sheet):
                is_data[index], first_data = True, min(first_data, index)
        count += int(is_data.sum())
        require_within_limits(sheet.shown, count, named)
        starts = starts[is_data]
        for column, found in enumerate(chunks):
            found.append(arrow.take(batch.cells, starts + column))
        lines.append(batch.lines[is_data])
        widths.append(batch.widths[is_data])
    sheet.columns = [pa.chunked_array(found, arrow.TEXT) for found in chunks]
    sheet.lines = np.concatenate(lines)
    sheet.problems = [problem for problem in sheet.problems if (problem.line or 0) > header.line]
    if count:
        kept = _drop_commented(sheet)
        _refuse_split_numbers(sheet, np.concatenate(widths)[kept], len(header.cells))
    return sheet


def _filled_width(cells: list[str]) -> int:
    return max((index + 1 for index, cell in enumerate(cells) if cell), default=0)


def _may_be_odd(batch: RowBatch, starts: NDArray[Any], headings: list[str]) -> NDArray[np.bool_]:
    """Marks the rows that need a closer look. A row is data if it fits, and has a digit where the header has none."""
    odd = batch.widths < len(headings)
    if (batch.widths > len(headings)).any():
        rows = np.repeat(np.arange(len(starts)), batch.widths)
        beyond = np.flatnonzero(np.arange(len(rows)) - starts[rows] >= len(headings))
        odd[rows[beyond[arrow.holds(arrow.take(batch.cells, beyond), r"\S")]]] = True
    without_digit = np.flatnonzero(~odd)
    for column, heading in reversed(list(enumerate(headings))):
        if len(without_digit) and not any(map(str.isdigit, heading)):
            cells = arrow.take(batch.cells, starts[without_digit] + column)
            without_digit = without_digit[~arrow.holds(cells, r"^[^\x1b\d]*\d")]
    odd[without_digit] = True
    return odd


def _holds_data(row: Row, header: Row, sheet: Sheet) -> bool:
    line, cells = row
    named = len(sheet.headings)
    if _is_padding(cells, header.cells):
        return False
    if len(cells) >= named and not any(map(tidy, cells[named:])):
        return True
    if cells[0].startswith("<<<<<<< "):
        sheet.report(line, MERGE_CONFLICT)
    elif not cells[0].lstrip().startswith("#"):
        sheet.report(line, _misfit(len(cells), named, sheet.separator))
    return False


def _drop_commented(sheet: Sheet) -> NDArray[np.bool_]:
    """Leave out whole rows that start with `#`, unless all do, or the first column holds sentences."""
    first, kept = sheet.columns[0], np.ones(len(sheet), bool)
    marked = np.flatnonzero(arrow.positions_of(first, "#") >= 0)
    kept[marked] = [not _COMMENT.match(tidy(cell)) for cell in arrow.take(first, marked).to_pylist()]
    if kept.all() or not kept.any() or arrow.holds(first, _FIVE_WORDS)[kept].any():
        return np.ones(len(sheet), bool)
    lines = quoted(map(str, sheet.lines[~kept])).replace("`", "")
    sheet.notes.append(f"Rows of `{sheet.shown}` that start with `#` are left out as comments: line {lines}.")
    sheet.columns = [arrow.take(column, np.flatnonzero(kept)) for column in sheet.columns]
    sheet.lines = sheet.lines[kept]
    return kept


def _refuse_split_numbers(sheet: Sheet, widths: NDArray[Any], header_width: int) -> None:
    """A decimal comma shifts a row by one cell, which an empty last column would hide."""
    if sheet.separator != "," or widths.min() == widths.max():
        return
    long = np.flatnonzero(widths > header_width)
    rows = zip(*(arrow.take(column, long).to_pylist() for column in sheet.columns), strict=True)
    for index, cells in zip(long, rows, strict=True):
        if any(a[-1:].isdigit() and "." not in a and b.lstrip().isdigit() for a, b in pairwise(cells)):
            sheet.report(int(sheet.lines[index]), _misfit(int(widths[index]), len(sheet.headings), ","))


def _is_padding(cells: list[str], headings: list[str]) -> bool:
    """Blank rows, rulers, code fences, and the header again where two files were joined."""
    joined = tidy("".join(cells))
    if not joined or (not joined[0].isalnum() and _RULER.fullmatch(joined)):
        return True
    return len(cells) == len(headings) and all(tidy(a) == b for a, b in zip(cells, headings, strict=True))


def _is_units(cells: list[str], header: Row, unit_column: str) -> bool:
    """A row such as `,-,%,ms` under the header holds no digit and no seed, so it cannot be a run."""
    name = rule_name(unit_column)
    units = [c for c, h in zip(cells, header.cells, strict=False) if name and rule_name(h) == name]
    return bool(units) and not any(map(str.isalpha, units[0])) and not any(map(str.isdigit, "".join(cells)))


def _misfit(cells: int, columns: int, separator: str) -> str:
    message = f"this row has {counted(cells, 'cell')}, but the header has {columns}"
    if cells < columns:
        return f"{message}; complete the row or, if it is a note, start it with `#`"
    if not separator:
        return f"{message}; give each column a heading"
    return f"{message}; put a cell that holds a {_SEPARATORS[separator]} in double quotes"
