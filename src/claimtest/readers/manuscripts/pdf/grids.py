"""Read one area of a page as a grid, or say why it cannot be read with confidence."""

import re
from itertools import pairwise
from statistics import median

from claimtest.readers.manuscripts.grid import GridCell, RawGrid
from claimtest.readers.manuscripts.model import HorizontalRule
from claimtest.readers.manuscripts.pdf import limits
from claimtest.readers.manuscripts.pdf.cells import PrintedCell, cell_of, join_stretched_lines, stack_cells
from claimtest.readers.manuscripts.pdf.characters import UNKNOWN
from claimtest.readers.manuscripts.pdf.columns import find_columns, is_ruled_between
from claimtest.readers.manuscripts.pdf.limits import UnsureGridError
from claimtest.readers.manuscripts.pdf.lines import starts_with_number
from claimtest.readers.manuscripts.pdf.page import Box, PrintedPage, Word
from claimtest.readers.manuscripts.pdf.phrases import phrases_of
from claimtest.readers.manuscripts.pdf.rows import PrintedRow, find_rows
from claimtest.readers.manuscripts.pdf.ruling import Ruling
from claimtest.readers.manuscripts.pdf.spans import columns_under, widen_cells

_TWO_NUMBERS = re.compile(r"[-−+]?\d*\.\d+%? [-−]?\d*\.\d+")
_ENDS_IN_DECIMAL = re.compile(r" [-−]?\d+\.\d+\S*$")
_BROKEN_NUMBER = re.compile(r"[-−+]?\d*\.\d*\n\d{1,3}(?![\d.,])(?! ?[A-Za-z])")
_GOES_ON = re.compile(
    r"\(?(table )?continue[ds] (on|from) (the )?(next|previous|following) page\W*", re.IGNORECASE
)


def read_grid(area: Box, words: list[Word], page: PrintedPage, ruling: Ruling) -> RawGrid:
    """The grid of `words`, as yet with no number and no caption. Raises `UnsureGridError`."""
    if len(words) > limits.MAX_TABLE_WORDS:
        raise UnsureGridError(f"it has more than {limits.MAX_TABLE_WORDS:,} words")
    if sum(UNKNOWN in word.text for word in words) > 0.3 * len(words):
        raise UnsureGridError("its font does not say which characters it prints")
    # A table that is too long for its page runs over the page's number, which is written last and larger.
    if (
        words[1:]
        and words[-1].text == str(page.number)
        and words[-1].face.size > 1.1 * max(w.face.size for w in words[:-1])
    ):
        words = words[:-1]
    down = [rule for rule in ruling.down if area.holds(rule, 1)]
    phrases, across = phrases_of(
        words, page, Ruling([rule for rule in ruling.across if area.holds(rule, 1)], down)
    )
    phrases = join_stretched_lines([phrase for phrase in phrases if not _GOES_ON.fullmatch(phrase.text)])
    columns = find_columns(phrases, across, down) if phrases else []
    if len(columns) < 2:
        raise UnsureGridError("no columns were found in it")
    rows = find_rows(stack_cells(phrases, across), across)
    _join_collisions(rows)
    cells = list(dict.fromkeys(cell for row in rows for cell in row.cells))
    widen_cells(rows, columns, across, down)
    _check_cells(cells, rows, across)
    if not across and len(columns) > 2 and all(cell.is_number for cell in rows[0].cells):
        raise UnsureGridError("it has no rules, and no header was found")
    return RawGrid(
        number="",
        caption="",
        place=page.place(area),
        cells=tuple(
            _grid_cell(cell, page) for cell in sorted(cells, key=lambda cell: (cell.row, cell.first))
        ),
        rules=_horizontal_rules(across, rows, columns),
        vertical_rules=tuple(
            i for i, pair in enumerate(pairwise(columns), 1) if is_ruled_between(*pair, down)
        ),
        gaps=_gaps(rows, across),
    )


def _grid_cell(cell: PrintedCell, page: PrintedPage) -> GridCell:
    row_span, column_span = cell.last_row - cell.row + 1, cell.last - cell.first + 1
    return GridCell(cell.row, cell.first, cell.runs, page.place(cell), row_span, column_span)


def _join_collisions(rows: list[PrintedRow]) -> None:
    """Join texts that have come to share a place. Numbers that share one make the grid unsure."""
    for row in rows:
        row.cells.sort(key=lambda cell: cell.first)
        while pair := next((pair for pair in pairwise(row.cells) if pair[0].shares_columns(pair[1])), None):
            one, other = pair
            if one.is_number and other.is_number:
                raise UnsureGridError("some of its numbers do not line up in rows and columns")
            joined = cell_of(sorted(one.lines + other.lines, key=lambda line: line.baseline))
            joined.row, joined.last_row = min(one.row, other.row), max(one.last_row, other.last_row)
            for covered in rows[joined.row : joined.last_row + 1]:
                kept = [cell for cell in covered.cells if cell not in pair]
                covered.cells = sorted([*kept, joined], key=lambda cell: cell.first)


def _check_cells(cells: list[PrintedCell], rows: list[PrintedRow], across: list[Box]) -> None:
    """Refuse a grid whose cells show that its columns or rows were not told apart."""
    if any(
        below.baseline - above.baseline < 0.7 * above.cells[0].size
        and _has_numbers(above)
        and _has_numbers(below)
        for above, below in pairwise(rows)
    ):
        raise UnsureGridError("some of its rows run into each other")
    numbers = [cell for cell in cells if cell.is_number]
    in_data = {cell.first for cell in numbers if cell.first == cell.last > 0}
    for cell in cells:
        text = cell.lines[0].text
        covered = in_data.intersection(range(cell.first, cell.last + 1))
        holds_number = covered and cell.first == 0 and _ENDS_IN_DECIMAL.search(text)
        if _TWO_NUMBERS.match(text) or (holds_number and _has_numbers(rows[cell.row])):
            raise UnsureGridError("some of its columns are too close to tell apart")
        if (
            len(covered) > 1
            and _is_several_headers(cell, rows)
            and not _ends_header(cell.last_row + 1, rows, across)
        ):
            raise UnsureGridError("it is not clear which of its headers belongs to which column")
        if cell.is_number and sum(line.is_number and line.text[-1] != "," for line in cell.lines) > 2:
            raise UnsureGridError("some of its rows could not be told apart")
        if _BROKEN_NUMBER.match("\n".join(line.text for line in cell.lines)):
            raise UnsureGridError("some of its numbers seem to be broken over two lines")
        if cell.last_row > cell.row and not text.strip(UNKNOWN):
            raise UnsureGridError("some of its labels are formulas or braces that run over several rows")


def _has_numbers(row: PrintedRow) -> bool:
    return any(cell.is_number for cell in row.cells)


def _ends_header(index: int, rows: list[PrintedRow], across: list[Box]) -> bool:
    """Whether a row has no decimals, and a rule parts it from rows that have some and no rule between them."""
    if index + 2 >= len(rows):
        return False
    own, first, second = rows[index : index + 3]
    ruled = [
        any(a.baseline < rule.top < b.baseline for rule in across) for a, b in ((own, first), (first, second))
    ]
    decimals = [any(c.is_number and "." in c.lines[0].text for c in row.cells) for row in (own, first)]
    return ruled == [True, False] and decimals == [False, True]


def _is_several_headers(cell: PrintedCell, rows: list[PrintedRow]) -> bool:
    """Whether a column's only header has a word for each of several columns that it reaches over."""
    if cell.last_row + 1 == len(rows) or cell.is_number or len(rows[cell.row].cells) < 2:
        return False
    if any(sum(other.shares_columns(cell) for other in row.cells) > 1 for row in rows[: cell.row]):
        return False
    below = [other for other in rows[cell.last_row + 1].cells if other.shares_columns(cell)]
    fills = len(below) > 1 and cell.left < below[0].centre and cell.right > below[-1].centre
    texts = [other.lines[0].text for other in below]
    is_data = all((starts_with_number(text) or text in "-–—") and text[0] not in "([±" for text in texts)
    return fills and is_data and len(cell.lines[0].text.split()) >= len(below)


def _horizontal_rules(
    across: list[Box], rows: list[PrintedRow], columns: list[Box]
) -> tuple[HorizontalRule, ...]:
    found = set()
    for rule in across:
        under = columns_under(rule, columns)
        if under and not any(row.top < rule.top < row.baseline for row in rows):
            found.add((sum(row.baseline < rule.top for row in rows), under[0], under[-1]))
    return tuple(HorizontalRule(*rule) for rule in sorted(found))


def _gaps(rows: list[PrintedRow], across: list[Box]) -> tuple[int, ...]:
    """The rows that have more space above them than the others, and no rule."""
    spaces = {
        index: below.top - above.bottom
        for index, (above, below) in enumerate(pairwise(rows), 1)
        if not any(above.baseline < rule.top < below.top for rule in across)
    }
    usual = median(spaces.values()) if spaces else 0
    return tuple(index for index, space in spaces.items() if space > usual + 0.18 * rows[index].cells[0].size)
