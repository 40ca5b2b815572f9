"""Put a spread that has a column or a row of its own back with its number."""

import re
from dataclasses import replace

from claimtest.readers.manuscripts.grid import GridCell, RawGrid
from claimtest.readers.manuscripts.layout import FilledCell, GridLayout
from claimtest.readers.manuscripts.model import TextRun

_SPREAD = re.compile(r"\(?(?:±|\+/?-) ?(?:[\d.]|$)")
_BRACKETED = re.compile(r"[(\[][-−+]?[\d.][^()\[\]]*[)\]]$")


def join_spreads(layout: GridLayout) -> GridLayout:
    """Join `76.3 | ± 0.4`, `76.3 | ± | 0.4`, and `76.3` above `(0.4)`, into one cell each."""
    # Twice, since a ± sign in a column of its own joins its left neighbour first.
    for find in (_pairs_across, _pairs_across, _pairs_down):
        if pairs := find(layout):
            layout = GridLayout(_joined(layout, pairs))
    return layout


def _pairs_across(layout: GridLayout) -> dict[FilledCell, FilledCell]:
    pairs: dict[FilledCell, FilledCell] = {}
    for cell in layout.cells:
        left = layout.at(cell.rows.start, cell.columns.start - 1)
        if not left or left.rows != cell.rows:
            continue
        has_number = len(left.values) == 1 and not left.values[0].spread
        if (has_number and _SPREAD.match(cell.text)) or (re.search(r"\d ±$", left.text) and cell.values):
            pairs[left] = cell
    return pairs


def _pairs_down(layout: GridLayout) -> dict[FilledCell, FilledCell]:
    pairs: dict[FilledCell, FilledCell] = {}
    for row in range(1, layout.height):
        below = {layout.at(row - 1, cell.columns.start): cell for cell in layout.row(row)}
        found = {
            above: cell
            for above, cell in below.items()
            if above and above.columns == cell.columns and len(above.values) == 1
            if not above.values[0].spread and not _BRACKETED.match(above.text)
            if _SPREAD.match(cell.text) or _BRACKETED.match(cell.text)
        }
        if len(found) == len(layout.row(row)) and not layout.has_full_rule(row):
            pairs |= found
    return pairs


def _joined(layout: GridLayout, pairs: dict[FilledCell, FilledCell]) -> RawGrid:
    cells: list[GridCell] = []
    absorbed = set(pairs.values())
    for cell in layout.cells:
        if cell in pairs:
            cells.append(replace(cell.raw, runs=(*cell.raw.runs, TextRun(" "), *pairs[cell].raw.runs)))
        elif cell not in absorbed:
            cells.append(cell.raw)
    return replace(layout.grid, cells=tuple(cells))
