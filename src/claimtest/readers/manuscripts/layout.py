"""A grid without its empty rows and columns, in which a cell can be looked up by position."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, replace

from claimtest.readers.manuscripts.grid import GridCell, RawGrid
from claimtest.readers.manuscripts.model import CellValue, HorizontalRule
from claimtest.readers.manuscripts.text import plain_text
from claimtest.readers.manuscripts.values import is_placeholder, read_values


@dataclass(frozen=True, eq=False)
class FilledCell:
    """A cell with its text, its values, and the rows and columns that it covers."""

    raw: GridCell
    text: str
    values: tuple[CellValue, ...]
    rows: range
    columns: range

    @property
    def is_words(self) -> bool:
        return not self.values and not is_placeholder(self.text)

    @property
    def is_bold(self) -> bool:
        return all(run.bold for run in self.raw.runs if run.text.strip())


class GridLayout:
    def __init__(self, grid: RawGrid) -> None:
        self.grid = compact(grid)
        mark = _decimal_mark(self.grid.cells)
        self.cells = [
            FilledCell(cell, plain_text(cell.runs), read_values(cell.runs, mark), _rows(cell), _columns(cell))
            for cell in self.grid.cells
        ]
        self.height = max((cell.rows.stop for cell in self.cells), default=0)
        self.width = max((cell.columns.stop for cell in self.cells), default=0)
        self.gaps = frozenset(self.grid.gaps)
        self._at = {(r, c): cell for cell in self.cells for r in cell.rows for c in cell.columns}
        self._by_row: dict[int, list[FilledCell]] = defaultdict(list)
        for cell in self.cells:
            self._by_row[cell.rows.start].append(cell)
        self._ruled: dict[int, set[int]] = defaultdict(set)
        self.rules_above: dict[int, list[HorizontalRule]] = defaultdict(list)
        for rule in self.grid.rules:
            self.rules_above[rule.row].append(rule)
            self._ruled[rule.row].update(range(rule.first, rule.last + 1))

    def at(self, row: int, column: int) -> FilledCell | None:
        """The cell that covers a position."""
        return self._at.get((row, column))

    def row(self, row: int) -> list[FilledCell]:
        """The cells that start in a row, from left to right."""
        return self._by_row.get(row, [])

    def column(self, column: int, rows: Iterable[int]) -> list[FilledCell]:
        """The cells of these rows that start in a column."""
        found = dict.fromkeys(self.at(row, column) for row in rows)
        return [cell for cell in found if cell and cell.columns.start == column]

    def is_ruled(self, row: int, column: int) -> bool:
        """Whether there is a rule above a position."""
        return column in self._ruled.get(row, ())

    def has_full_rule(self, row: int) -> bool:
        """Whether one rule above a row crosses the whole grid."""
        return len(self._ruled.get(row, ())) == self.width


def compact(grid: RawGrid) -> RawGrid:
    """Leave out empty cells, and the rows and columns that are only there for spacing."""
    cells = sorted((cell for cell in grid.cells if plain_text(cell.runs)), key=lambda c: (c.row, c.column))
    rows, columns = _needed(map(_rows, cells)), _needed(map(_columns, cells))

    def moved(kept: list[int], covered: range) -> range:
        return range(bisect_left(kept, covered.start), bisect_left(kept, covered.stop))

    placed = []
    for cell in cells:
        down, across = moved(rows, _rows(cell)), moved(columns, _columns(cell))
        placed.append(GridCell(down.start, across.start, cell.runs, cell.place, len(down), len(across)))
    rules = [
        HorizontalRule(bisect_left(rows, rule.row), across.start, across[-1])
        for rule in grid.rules
        if (across := moved(columns, range(rule.first, rule.last + 1)))
    ]
    return replace(
        grid,
        cells=tuple(sorted(placed, key=lambda cell: (cell.row, cell.column))),
        rules=tuple(dict.fromkeys(rules)),
        vertical_rules=tuple(sorted({bisect_left(columns, column) for column in grid.vertical_rules})),
        gaps=tuple(sorted({bisect_left(rows, row) for row in grid.gaps})),
    )


def _rows(cell: GridCell) -> range:
    return range(cell.row, cell.row + cell.row_span)


def _columns(cell: GridCell) -> range:
    return range(cell.column, cell.column + cell.column_span)


def _needed(extents: Iterable[range]) -> list[int]:
    """The fewest rows or columns that leave each cell one of its own, narrow cells first."""
    kept: set[int] = set()
    for extent in sorted(set(extents), key=lambda extent: (len(extent), extent.start)):
        if kept.isdisjoint(extent):
            kept.add(extent.start)
    return sorted(kept)


def _decimal_mark(cells: Iterable[GridCell]) -> str:
    """A comma, if several cells can be read only with a decimal comma and none only with a point."""
    only = {".": 0, ",": 0}
    cells = list(cells)
    if any("," in run.text for cell in cells for run in cell.runs):
        for cell in cells:
            fitting = [mark for mark in only if read_values(cell.runs, mark)]
            # `(5,5)` is more likely a pair than a decimal.
            if len(fitting) == 1 and not plain_text(cell.runs).startswith("("):
                only[fitting[0]] += 1
    return "," if only[","] > 1 and not only["."] else "."
