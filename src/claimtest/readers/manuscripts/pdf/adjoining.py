"""Tell a table's rows from other lines, and follow them beyond its rules."""

import re
from itertools import pairwise

from claimtest.readers.manuscripts.pdf.captions import is_subcaption
from claimtest.readers.manuscripts.pdf.lines import TextLine, is_unusual_gap, starts_with_number
from claimtest.readers.manuscripts.pdf.page import Box, around
from claimtest.readers.manuscripts.pdf.ruling import Ruling

# How far apart, in points, two edges may be and still count as aligned.
ALIGNED = 3.0
_ENDS_IN_DECIMAL = re.compile(r" [-−]?\d+\.\d\d+%?$")


def has_rows(lines: list[TextLine]) -> bool:
    """Whether any cells stand side by side."""
    ordered = sorted(lines, key=lambda line: line.baseline)
    if any(a.shared_height(b) > 0 > a.shared_width(b) for a, b in pairwise(ordered)):
        return True
    return any(_is_tight_row(line) for line in lines if not is_running_text(line))


def is_running_text(line: TextLine) -> bool:
    """A long label with its number close behind reads like prose, but few lines of prose end in a decimal."""
    return line.is_prose and not _ENDS_IN_DECIMAL.search(line.text)


def _is_tight_row(line: TextLine) -> bool:
    """Whether a line is several cells that stand as close together as words."""
    tokens = line.text.split()
    if line.words[1:] and _ENDS_IN_DECIMAL.search(line.text) and is_unusual_gap(*line.words[-2:]):
        return True
    if sum(map(starts_with_number, tokens)) > max(1, len(tokens) / 3):
        return True
    gaps = [
        (a, b) for a, b in pairwise(line.words) if a.face.size == b.face.size and a.text[-1] not in ".,:;)"
    ]
    return (
        sum(is_unusual_gap(*pair) and pair[1].left - pair[0].right > 0.3 * line.size for pair in gaps)
        > len(gaps) / 3
    )


def _is_note(row: list[TextLine]) -> bool:
    """Whether a row is a footnote to the table: a mark, and then a sentence."""
    words = sorted((word for line in row for word in line.words), key=lambda word: word.order)
    is_mark = words[0].face.size < 0.9 * words[-1].face.size or words[0].text[0] in "*∗†‡§"
    return is_mark and len(row) < 3 and len(words) > 3


def has_several_rows(lines: list[TextLine]) -> bool:
    return sum(has_rows(row) for row in _rows(lines, upwards=False)) > 1


def _rows(lines: list[TextLine], *, upwards: bool) -> list[list[TextLine]]:
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.baseline, reverse=upwards):
        if rows and line.shared_height(rows[-1][0]) > 0:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def _heads_last_column(row: list[TextLine], box: Box, lines: list[TextLine]) -> bool:
    """Whether a short text stands right on a table's first rule, above numbers and clear of their labels."""
    header = row[0]
    below = [
        line for line in lines if 0 < line.middle - box.top < 1.5 * line.size and line.shared_width(box) > 0
    ]
    if len(row) > 1 or len(below) != 2 or header.is_prose or box.top - header.bottom > 0.5 * header.size:
        return False
    return (
        below[0].right < header.left
        and starts_with_number(below[1].text)
        and below[1].shared_width(header) > 0
    )


def extended(
    box: Box, lines: list[TextLine], ruling: Ruling, others: list[Box], *, upwards: bool, reach: float = 1.1
) -> Box:
    """`box` with the rows that adjoin it. The first may be `reach` lines away."""

    def distance(other: Box, origin: Box) -> float:
        return origin.top - other.bottom if upwards else other.top - origin.bottom

    def is_ahead(other: Box) -> bool:
        return (other.middle < box.top if upwards else other.middle > box.bottom) and other.shared_width(
            box
        ) > 2

    limit = min((distance(other, box) for other in others if is_ahead(other)), default=1e9)
    ahead = [line for line in lines if is_ahead(line) and distance(line, box) < limit]
    rules = [rule for rule in ruling.across if is_ahead(rule) and rule.width > 15]
    start, reached, doubtful, first_cell_right = box, box, 0, 1e9
    inner_edges: list[float] = []
    for row in _rows(ahead, upwards=upwards):
        extent, size = around(row), row[0].size
        allowed = reach * max(size, 9) if reached is box and not doubtful else 1.3 * size
        if reached is not box or reach > 1.1:
            # Rows may be widely spaced, but only one that is full of cells may lie that far off.
            cells = max(
                len(row), sum(starts_with_number(word.text) for line in row for word in line.words) + 1
            )
            allowed = max(allowed, 2.4 * size) if cells > 2 else allowed
        sticks_out = max(box.left - extent.left, extent.right - box.right) > 2 * ALIGNED
        if distance(extent, reached) > allowed or sticks_out or _is_note(row):
            break
        is_row = has_rows(row) and not any(
            is_running_text(line) and line.width > 0.85 * box.width for line in row
        )
        # The next line of a wrapped cell starts where that cell does.
        is_row = is_row or any(abs(extent.left - edge) < 0.5 for edge in inner_edges)
        if len(row) > 1:
            inner_edges = [line.left for line in row if line.left > box.left + 20]
        is_wide = extent.width > 0.85 * box.width
        is_adjacent = distance(extent, reached) < 0.5 * size and reached is not start
        if not is_row and (doubtful > 1 or is_subcaption(row[0]) or (is_wide and not is_adjacent)):
            break
        # A header over several columns stands clear of the labels.
        is_row = is_row or (upwards and is_adjacent and extent.left > first_cell_right)
        is_row = is_row or (upwards and reached is start and _heads_last_column(row, start, lines))
        first_cell_right = min(line.right for line in row) if len(row) > 1 else 1e9
        closing = [rule for rule in rules if -1 < distance(rule, extent) < 0.6 * size]
        reached = around([reached, extent, *closing])
        # A lone line is a heading or the end of a cell only if a row or a rule follows it.
        if is_row or closing:
            box, doubtful = reached, 0
            reach = 1.3
        else:
            doubtful += 1
    return box
