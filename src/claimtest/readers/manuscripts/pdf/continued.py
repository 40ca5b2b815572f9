"""Find and join the pieces of a table that goes on over pages."""

from dataclasses import dataclass, replace

from claimtest.readers.manuscripts.grid import RawGrid
from claimtest.readers.manuscripts.pdf.areas import TableArea, unruled_area
from claimtest.readers.manuscripts.pdf.lines import TextLine
from claimtest.readers.manuscripts.pdf.page import Box
from claimtest.readers.manuscripts.pdf.survey import PageSurvey
from claimtest.readers.manuscripts.text import plain_text

# How far below a page's first line, in points, the rest of a table may start.
_TOP = 30.0


@dataclass(frozen=True, slots=True)
class OpenTable:
    """A grid, by its index, with nothing below it on its page: it may go on at the top of the next."""

    index: int
    area: Box
    page: int
    turn: int


def ends_page(area: Box, lines: list[TextLine]) -> bool:
    below = [line for line in lines if line.top > area.bottom and line.shared_width(area) > 0]
    return len(below) < 4 and not any(line.is_prose and "ontinued" not in line.text for line in below)


def continuation_of(table: OpenTable, survey: PageSurvey) -> TableArea | None:
    """The area that says it is continued, or else one at the top with no caption and the table's width."""
    if (survey.page.number, survey.page.turn) != (table.page + 1, table.turn) or not survey.lines:
        return None
    top = min(line.top for line in survey.lines) - 1
    captions = {box: caption for caption, boxes in survey.matched.items() for box in boxes}
    for area in survey.areas:
        if area in captions and captions[area].is_continued:
            return area
        if area not in captions and area.top < top + _TOP and abs(area.width - table.area.width) < 4:
            return area
    if any(box.top < top + _TOP for box in [*survey.areas, *survey.captions]):
        return None
    edge = Box(table.area.left, top, table.area.right, top)
    rows = unruled_area(edge, survey.free, -1, list(survey.areas), upwards=False)
    return rows if rows and rows.width < table.area.width + 4 else None


def joined_over_pages(start: RawGrid, rest: RawGrid) -> RawGrid | None:
    """One grid of both, without the repeated header; None if their columns differ."""
    if _width(start) != _width(rest):
        return None
    # Later pages may repeat only the header's lower rows.
    skipped = next((row for row in range(3) if _texts(rest, 0) == _texts(start, row)), 0)
    repeated = 0
    while repeated < _height(rest) and _texts(rest, repeated) == _texts(start, skipped + repeated):
        repeated += 1
    height = _height(start)
    shift = height - repeated
    cells = [replace(cell, row=cell.row + shift) for cell in rest.cells if cell.row >= repeated]
    # The rules at the break close a page, not a block of rows.
    rules = [rule for rule in start.rules if rule.row < height]
    rules += [replace(rule, row=rule.row + shift) for rule in rest.rules if rule.row > repeated]
    gaps = [row + shift for row in rest.gaps if row > repeated]
    return replace(start, cells=(*start.cells, *cells), rules=tuple(rules), gaps=(*start.gaps, *gaps))


def _width(grid: RawGrid) -> int:
    return max(cell.column + cell.column_span for cell in grid.cells)


def _height(grid: RawGrid) -> int:
    return max(cell.row + cell.row_span for cell in grid.cells)


def _texts(grid: RawGrid, row: int) -> list[str]:
    return [plain_text(cell.runs) for cell in grid.cells if cell.row == row]
