"""Part a grid that holds several tables, so that no value is put under another table's header or label."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from claimtest.readers.manuscripts.headers import (
    count_header_rows,
    is_above_numbers,
    is_banner,
    is_ruled_throughout,
    numbers_in,
)
from claimtest.readers.manuscripts.layout import GridLayout
from claimtest.readers.manuscripts.model import HorizontalRule


def split_beside(layout: GridLayout) -> Iterator[GridLayout]:
    """Part a grid wherever a second column of labels starts: `name | value | name | value`."""
    header_rows = count_header_rows(layout)
    body = range(header_rows, layout.height)
    corner = layout.at(header_rows - 1, 0)
    counts = [
        sum(1 if cell.values else -1 if cell.is_words else 0 for cell in layout.column(column, body))
        for column in range(layout.width)
    ]
    crossed = {column for cell in layout.cells if cell.values for column in cell.columns[1:]}
    starts = [0]
    for column in range(2, layout.width - 1):
        header = layout.at(header_rows - 1, column)
        if corner or header:
            is_start = bool(corner and header and header is not corner and header.text == corner.text)
        elif header_rows:
            first, again = layout.at(header_rows - 1, 1), layout.at(header_rows - 1, column + 1)
            is_start = counts[column] < 0 and bool(first and again and first.text == again.text)
        else:
            is_start = counts[column] < 0 < counts[column + 1] and counts[column - 1] > 0 > counts[0]
        if is_start and column > starts[-1] + 1 and column not in crossed:
            starts.append(column)
    if len(starts) == 1:
        yield layout
        return
    grid = layout.grid
    for start, stop in pairwise([*starts, layout.width]):
        cells = [
            replace(cell.raw, column=covered.start - start, column_span=len(covered))
            for cell in layout.cells
            if (covered := range(max(start, cell.columns.start), min(stop, cell.columns.stop)))
        ]
        rules = [
            HorizontalRule(r.row, max(0, r.first - start), min(r.last, stop - 1) - start) for r in grid.rules
        ]
        vertical = tuple(column - start for column in grid.vertical_rules if start <= column <= stop)
        kept = tuple(rule for rule in rules if rule.first <= rule.last)
        yield GridLayout(replace(grid, cells=tuple(cells), rules=kept, vertical_rules=vertical))


def split_stacked(layout: GridLayout) -> Iterator[GridLayout]:
    """Part a grid wherever a new header stands in its body, so that no row is put under the wrong one."""
    header_rows = count_header_rows(layout)
    starts = [0]
    if header_rows:
        has_data = False
        ruled_throughout = is_ruled_throughout(layout)
        for row in range(header_rows, layout.height - 1):
            if has_data and _is_new_header(layout, row, header_rows, ruled_throughout):
                starts.append(row - 1 if is_banner(layout, row - 1) else row)
                has_data = False
            elif numbers_in(layout, row):
                has_data = True
    if len(starts) == 1:
        yield layout
        return
    grid = layout.grid
    for start, stop in pairwise([*starts, layout.height]):
        cells = [
            replace(cell.raw, row=row - start, row_span=min(cell.rows.stop, stop) - row)
            for row in range(start, stop)
            for cell in layout.row(row)
        ]
        rules = [
            replace(rule, row=row - start)
            for row in range(start, stop + 1)
            for rule in layout.rules_above[row]
        ]
        gaps = tuple(row - start for row in range(start + 1, stop) if row in layout.gaps)
        # In LaTeX a later part has the line of its first cell. On a page it keeps the whole table's box.
        place = cells[0].place if start and cells and not grid.place.box else grid.place
        yield GridLayout(replace(grid, cells=tuple(cells), rules=tuple(rules), gaps=gaps, place=place))


def _is_new_header(layout: GridLayout, row: int, header_rows: int, ruled_throughout: bool) -> bool:
    cells = [cell for cell in layout.row(row) if cell.columns.start > 0]
    if not cells or is_banner(layout, row):
        return False
    texts = [cell.text for cell in layout.row(row)]
    if any(texts == [cell.text for cell in layout.row(header)] for header in range(header_rows)):
        return len(texts) > 1
    set_apart = layout.has_full_rule(row) or row in layout.gaps or is_banner(layout, row - 1)
    if not set_apart or any(len(cell.rows) > 1 for cell in cells if cell.values):
        return False
    corner = layout.at(row, 0)
    corners = {cell.text for cell in layout.column(0, range(header_rows))}
    same_corner = corner is not None and corner.text in corners
    ruled_below = any(layout.is_ruled(row + 1, column) for column in range(layout.width))
    if same_corner and ruled_below:
        return True
    words = [cell for cell in cells if cell.is_words and is_above_numbers(layout, cell)]
    if (
        numbers_in(layout, row)
        or not words
        or sum(len(cell.columns) for cell in words) < (layout.width - 1) / 2
    ):
        return False
    if same_corner or not corner or all(cell.is_bold for cell in cells):
        return True
    distinct = len({cell.text for cell in cells}) > 1
    return distinct and ruled_below and not ruled_throughout
