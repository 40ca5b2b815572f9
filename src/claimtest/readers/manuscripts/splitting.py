"""Part a grid that holds several tables, so that no value is put under another table's header or label."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from claimtest.readers.manuscripts.headers import (
    count_header_rows,
    is_above_numbers,
    is_banner,
    is_ruled_throughout,
    look_like_settings,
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
            if has_data and (
                _is_new_header(layout, row, header_rows, ruled_throughout)
                or _heads_same_rows(layout, row, header_rows)
            ):
                starts.append(row - 1 if is_banner(layout, row - 1) else row)
                has_data = False
            elif numbers_in(layout, row):
                has_data = True
    if len(starts) == 1:
        yield layout
        return
    for start, stop in pairwise([*starts, layout.height]):
        kept = _lower_header_rows(layout, start, header_rows) if start else []
        yield _part(layout, [start, *kept, *range(start + 1, stop)])


def _part(layout: GridLayout, rows: list[int]) -> GridLayout:
    grid, stop = layout.grid, rows[-1] + 1
    cells = [
        replace(cell.raw, row=index, row_span=min(cell.rows.stop, stop) - row)
        for index, row in enumerate(rows)
        for cell in layout.row(row)
    ]
    rules = [
        replace(rule, row=index)
        for index, row in enumerate([*rows, stop])
        for rule in layout.rules_above[row]
    ]
    gaps = tuple(index for index, row in enumerate(rows) if index and row in layout.gaps)
    # In LaTeX a later part has the line of its first cell. On a page it keeps the whole table's box.
    place = cells[0].place if rows[0] and cells and not grid.place.box else grid.place
    return GridLayout(replace(grid, cells=tuple(cells), rules=tuple(rules), gaps=gaps, place=place))


def _lower_header_rows(layout: GridLayout, row: int, header_rows: int) -> list[int]:
    """The rows of the first header that still hold, if `row` replaces only its top row."""

    def spans(row: int) -> list[range]:
        return [cell.columns for cell in layout.row(row) if cell.columns.start > 0]

    below = [cell for cell in layout.row(row + 1) if cell.columns.start > 0]
    has_own = not layout.at(row + 1, 0) or len(numbers_in(layout, row + 1)) <= len(below) / 2
    if has_own or spans(row) != spans(0) or all(len(span) == 1 for span in spans(row)):
        return []
    return [] if any(len(cell.rows) > 1 for cell in layout.row(row)) else list(range(1, header_rows))


def _heads_same_rows(layout: GridLayout, row: int, header_rows: int) -> bool:
    """Whether a row is set apart and made like the header, and the first rows' labels start again below it."""

    def labels(start: int) -> list[str]:
        return [cell.text for cell in layout.column(0, range(start, min(start + 2, layout.height)))]

    def steps(row: int) -> set[float]:
        return {value.number.step for cell in numbers_in(layout, row) for value in cell.values}

    if (
        not layout.has_full_rule(row)
        or len(labels(header_rows)) < 2
        or labels(header_rows) != labels(row + 1)
    ):
        return False
    cells = [cell for cell in layout.row(row) if cell.columns.start > 0]
    if all(cell.is_words for cell in cells) and _lower_header_rows(layout, row, header_rows):
        return True
    above = [cell for cell in layout.row(header_rows - 1) if cell.columns.start > 0]
    if len(cells) < 2 or [cell.columns for cell in cells] != [cell.columns for cell in above]:
        return False
    if all(cell.is_words and is_above_numbers(layout, cell) for cell in cells):
        return True
    # A mean between two blocks is printed to as many places as their results, and a setting seldom is.
    are_settings = all(cell.values for cell in cells + above) and steps(row).isdisjoint(
        steps(row + 1) | steps(row - 1)
    )
    return are_settings and layout.has_full_rule(row + 1) and look_like_settings(cells)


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
