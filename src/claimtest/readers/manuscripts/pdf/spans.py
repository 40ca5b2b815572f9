"""Find the columns that a heading covers: from the rule below it, the rules beside it, or its centre."""

from itertools import pairwise

from claimtest.readers.manuscripts.pdf.cells import PrintedCell
from claimtest.readers.manuscripts.pdf.columns import is_ruled_between
from claimtest.readers.manuscripts.pdf.page import Box
from claimtest.readers.manuscripts.pdf.rows import PrintedRow

_Span = tuple[int, int]


def columns_under(rule: Box, columns: list[Box]) -> list[int]:
    return [index for index, column in enumerate(columns) if rule.left < column.centre < rule.right]


def widen_cells(rows: list[PrintedRow], columns: list[Box], across: list[Box], down: list[Box]) -> None:
    """Set `first` and `last` of the cells that have empty columns beside them."""
    has_data = False
    for index, row in enumerate(rows):
        row.cells.sort(key=lambda cell: cell.first)
        own = [cell for cell in row.cells if cell.row == cell.last_row]
        below = rows[index + 1] if index + 1 < len(rows) else None
        is_data = any(cell.is_number and cell.first for cell in own) and (
            has_data or len(row.cells) == len(columns)
        )
        has_data = has_data or is_data
        if sum(cell.last - cell.first + 1 for cell in row.cells) >= len(columns):
            continue
        if len(row.cells) == 1 and row.cells[0].first == 0 < row.cells[0].last:
            row.cells[0].last = len(columns) - 1
            continue
        heads_next_row = not is_data and below is not None and len(below.cells) > len(row.cells)
        if heads_next_row and below and _widen_set_to_one_side(row, below, columns):
            continue
        options = []
        for position, cell in enumerate(row.cells):
            low = row.cells[position - 1].last + 1 if position else 0
            high = row.cells[position + 1].first - 1 if position + 1 < len(row.cells) else len(columns) - 1
            if cell not in own:
                options.append({(cell.first, cell.last): 0.0})
            elif not is_data and (span := _over_short_rule(cell, row, below, columns, across)):
                options.append(
                    {span: 1000.0, (cell.first, cell.last): 0.0}
                    if span != (cell.first, cell.last)
                    else {span: 0.0}
                )
            else:
                low, high = _within_vertical_rules(cell, (low, high), columns, down)
                options.append(
                    _centred_spans(cell, (low, high), columns, down, heads_next_row or len(row.cells) == 1)
                )
        for cell, span in zip(row.cells, _best_choice(options), strict=False):
            cell.first, cell.last = span


def _over_short_rule(
    cell: PrintedCell, row: PrintedRow, below: PrintedRow | None, columns: list[Box], across: list[Box]
) -> _Span | None:
    for rule in across:
        if below and cell.bottom - 1 < rule.top < below.baseline and rule.left < cell.centre < rule.right:
            under = columns_under(rule, columns)
            alone = not any(other is not cell and rule.shared_width(other) > 1 for other in row.cells)
            if alone and 0 < len(under) < len(columns):
                return under[0], under[-1]
    return None


def _within_vertical_rules(cell: PrintedCell, room: _Span, columns: list[Box], down: list[Box]) -> _Span:
    beside = [rule for rule in down if rule.top < cell.middle < rule.bottom]
    left = max((rule.centre for rule in beside if rule.centre < cell.centre), default=-1e9)
    right = min((rule.centre for rule in beside if rule.centre > cell.centre), default=1e9)
    inside = [index for index in range(room[0], room[1] + 1) if left < columns[index].centre < right]
    return (inside[0], inside[-1]) if inside else (cell.first, cell.last)


def _centred_spans(
    cell: PrintedCell, room: _Span, columns: list[Box], down: list[Box], is_heading: bool
) -> dict[_Span, float]:
    """The spans within `room` that a cell may have, each with how well it fits."""
    low, high = room
    spans = {(cell.first, cell.last): 0.0}
    # Vertical rules that part these columns in other rows, and stop at this cell.
    opened = {
        index for index in range(low, high) if is_ruled_between(columns[index], columns[index + 1], down)
    }
    first, last = cell.first, cell.last
    while first - 1 in opened:
        first -= 1
    while last in opened:
        last += 1
    own = columns[cell.first]
    is_boxed = any(rule.top < cell.middle < rule.bottom for rule in down)
    if (first, last) != (cell.first, cell.last) and is_boxed and abs(own.centre - cell.centre) > 0.5:
        spans[first, last] = 8 if (first, last) == room and is_heading else 0.5
    is_aligned = (
        min(abs(own.left - cell.left), abs(own.right - cell.right), abs(own.centre - cell.centre)) < 0.5
    )
    if not is_heading and is_aligned and cell.first == cell.last:
        return spans
    for first in range(low, cell.first + 1):
        for last in range(max(cell.last, first + 1), high + 1):
            left, right = columns[first], columns[last]
            centres = ((left.left + right.right) / 2, (left.centre + right.centre) / 2)
            error = min(abs(cell.centre - centres[0]), abs(cell.centre - centres[1]) + 0.5) / cell.size
            # A heading that is wider than its columns starts with the first of them.
            overhangs = first == cell.first and abs(cell.left - left.left) < 0.5 and cell.right > right.right
            if error < (0.15 if is_aligned else 1.2) and not overhangs:
                width = last - first if is_heading else 1 / (last - first)
                # TeX centres exactly, so a span that fits exactly beats any that fits roughly.
                spans[first, last] = max(2 + 0.4 * width - 2 * error, 0.1) + (3 if error < 0.04 else 0)
    return spans


def _best_choice(options: list[dict[_Span, float]]) -> list[_Span]:
    """One span for each cell, from the left, so that none overlap and together they fit best."""
    best: dict[int, tuple[float, list[_Span]]] = {-1: (0.0, [])}
    for spans in options:
        following: dict[int, tuple[float, list[_Span]]] = {}
        for (first, last), fit in spans.items():
            for end, (total, chosen) in best.items():
                if end < first and (last not in following or total + fit > following[last][0]):
                    following[last] = total + fit, [*chosen, (first, last)]
        best = following
    return max(best.values(), default=(0.0, []))[1]


def _widen_set_to_one_side(row: PrintedRow, below: PrintedRow, columns: list[Box]) -> bool:
    """Widen headings that each stand at the left, or the right, of a group of columns whose headers repeat."""
    headings = [cell for cell in row.cells if cell.first > 0 and cell.row == cell.last_row]
    texts = {cell.first: cell.lines[0].text for cell in below.cells}
    if len(headings) < 2:
        return False
    if all(abs(cell.left - columns[cell.first].left) < 0.7 for cell in headings):
        width = headings[1].first - headings[0].first
        starts = [cell.first for cell in headings]
    elif all(abs(cell.right - columns[cell.last].right) < 0.7 for cell in headings):
        width = headings[1].last - headings[0].last
        starts = [cell.last - width + 1 for cell in headings]
    else:
        return False
    groups = {tuple(texts.get(start + offset) for offset in range(width)) for start in starts}
    is_centred = all(abs(cell.centre - columns[cell.first].centre) < 0.7 for cell in headings)
    if (
        len(groups) > 1
        or None in groups.pop()
        or is_centred
        or any(b - a < width for a, b in pairwise(starts))
    ):
        return False
    for cell, start in zip(headings, starts, strict=True):
        cell.first, cell.last = start, start + width - 1
    return True
