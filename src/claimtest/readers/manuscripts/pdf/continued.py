"""Join the pieces of a table that goes on over pages."""

from dataclasses import replace

from claimtest.readers.manuscripts.grid import RawGrid
from claimtest.readers.manuscripts.text import plain_text


def joined_over_pages(start: RawGrid, rest: RawGrid) -> RawGrid | None:
    """One grid of both, without the repeated header; None if their columns differ."""
    if _width(start) != _width(rest):
        return None
    repeated = 0
    while repeated < _height(rest) and _texts(rest, repeated) == _texts(start, repeated):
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
