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
            is_start = is_start or (header_rows == 1 and counts[column] < 0 and _halves_match(layout, column))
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


def _halves_match(layout: GridLayout, column: int) -> bool:
    """Whether the headers after this column are those between it and the first."""
    texts = [cell.text for cell in layout.row(0)]
    return len(texts) == layout.width and texts[1:column] == texts[column + 1 :]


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
        header = _header_with(layout, start, header_rows) if start else [0]
        yield _part(layout, header, range(start + 1, stop))


def _part(layout: GridLayout, header: list[int], rest: range) -> GridLayout:
    grid, rows, stop = layout.grid, [*header, *rest], rest.stop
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
    own = layout.row(rest.start - 1)
    place = own[0].raw.place if rest.start > 1 and own and not grid.place.box else grid.place
    return GridLayout(replace(grid, cells=tuple(cells), rules=tuple(rules), gaps=gaps, place=place))


def _header_with(layout: GridLayout, row: int, header_rows: int) -> list[int]:
    """The rows of a new header. One that only spans columns keeps the other levels of the first header."""
    spans, below = _spans(layout, row), _spans(layout, row + 1)
    is_data = layout.at(row + 1, 0) and len(numbers_in(layout, row + 1)) > len(below) / 2
    if not is_data or any(len(cell.rows) > 1 for cell in layout.row(row)):
        return [row]
    if all(len(span) == 1 for span in spans) or any(len(span) > 1 for span in below):
        return [row]
    header = list(range(header_rows))
    replaced = next((level for level in header if _spans(layout, level) == spans), None)
    if replaced is None:
        return [row, 0] if header_rows == 1 and _spans(layout, 0) == below else [row]
    return [row if level == replaced else level for level in header]


def _spans(layout: GridLayout, row: int) -> list[range]:
    return [cell.columns for cell in layout.row(row) if cell.columns.start > 0]


def _heads_same_rows(layout: GridLayout, row: int, header_rows: int) -> bool:
    """Whether a row is made like one of the header, and the first rows' labels start again below it."""

    def labels(start: int) -> list[str]:
        return [cell.text for cell in layout.column(0, range(start, min(start + 2, layout.height)))]

    def steps(row: int) -> set[float]:
        return {value.number.step for cell in numbers_in(layout, row) for value in cell.values}

    if len(labels(header_rows)) < 2 or labels(header_rows) != labels(row + 1):
        return False
    cells = [cell for cell in layout.row(row) if cell.columns.start > 0]
    spans = _spans(layout, row)
    is_level = any(spans == _spans(layout, level) for level in range(header_rows))
    if is_level and all(cell.is_words for cell in cells) and len(_header_with(layout, row, header_rows)) > 1:
        return True
    above = [cell for cell in layout.row(header_rows - 1) if cell.columns.start > 0]
    if not layout.has_full_rule(row) or len(cells) < 2 or spans != _spans(layout, header_rows - 1):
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
