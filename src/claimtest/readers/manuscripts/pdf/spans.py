"""Find the columns that each cell covers, or say that the page does not settle it.

Each span that a cell could have is weighed by the evidence for it. The spans of a row are then chosen together.
"""

import re
from collections import Counter
from dataclasses import dataclass
from heapq import nlargest
from itertools import pairwise, product
from math import inf
from typing import NamedTuple

from claimtest.readers.manuscripts.headers import MAX_HEADER_ROWS
from claimtest.readers.manuscripts.pdf.cells import PrintedCell
from claimtest.readers.manuscripts.pdf.columns import is_ruled_between
from claimtest.readers.manuscripts.pdf.limits import UnsureGridError
from claimtest.readers.manuscripts.pdf.page import Box, around
from claimtest.readers.manuscripts.pdf.rows import PrintedRow

_Span = tuple[int, int]


class _RowReading(NamedTuple):
    """One span for each cell of a row, and the weight of the evidence for them."""

    weight: float
    spans: list[_Span]


# The weight of each kind of evidence.
_RULE_BELOW = 100.0
_RULES_BESIDE = 6.0
_CENTRED_EXACTLY = 5.0
_HEADERS_REPEAT = 4.0
_IN_LINE_WITH_COLUMN = 3.5
_CENTRED_ROUGHLY = 2.5
_FLUSH_WITH_EDGE = 1.0
_LEAST = 0.1
_COLUMNS_LEFT_OUT = -1.0
# The best reading of a header must lead the next by this much.
_LEAD = 0.5
# How far apart, in points, two edges may be and still be flush.
_FLUSH = 0.6
# The most columns that a cell is widened by on each side.
_REACH = 30
_SECOND_LINE = re.compile(r"[a-z]{2}|[(\[]")


def columns_under(rule: Box, columns: list[Box]) -> list[int]:
    return [index for index, column in enumerate(columns) if rule.left < column.centre < rule.right]


def widen_cells(rows: list[PrintedRow], columns: list[Box], across: list[Box], down: list[Box]) -> None:
    """Set `first` and `last` of the cells that have empty columns beside them. Raises `UnsureGridError`."""
    stacks = _stacks(rows, len(columns))
    numeric = {index for index, stack in enumerate(stacks) if index and any(c.is_number for c in stack)}
    data = _rows_of_data(rows, len(columns))
    header_rows = min(*data, MAX_HEADER_ROWS) if data else 0
    for index, row in enumerate(rows):
        row.cells.sort(key=lambda cell: cell.first)
        if sum(cell.last - cell.first + 1 for cell in row.cells) >= len(columns):
            continue
        lone = row.cells[0] if len(row.cells) == 1 else None
        if lone and (lone.first == 0 < lone.last or _is_centred_on_table(lone, across)):
            lone.first, lone.last = 0, len(columns) - 1
            continue
        is_header = index < header_rows
        above = rows[index - 1].cells if index and is_header else []
        below = rows[index + 1].cells if index not in data and index + 1 < len(rows) else []
        if above and index + 1 in data:
            # The last line of a header has no headers to cover.
            below = []
        own_stacks = _stacks(rows[index + 1 :], len(columns)) if is_header else stacks
        evidence = _RowEvidence(row.cells, above, below, columns, own_stacks, across, down)
        headed = numeric & {cell.first for cell in below if cell.row > index}
        options = evidence.weighed_spans()
        readings = _best_readings(options, headed)
        if not readings:
            raise UnsureGridError("some of its cells overlap")
        if is_header and _is_unsettled(readings, options, headed):
            raise UnsureGridError("the page does not show which columns each of its headers covers")
        for cell, span in zip(row.cells, readings[0].spans, strict=True):
            cell.first, cell.last = span


def _is_centred_on_table(cell: PrintedCell, across: list[Box]) -> bool:
    """Whether words stand in the very middle of the table's rules, right below a whole one."""
    if not across or cell.is_number or cell.row != cell.last_row:
        return False
    widest = max(across, key=lambda rule: rule.width)
    beside = [
        rule for rule in across if rule.shared_height(cell) > -cell.size and rule.shared_width(cell) > 0
    ]
    is_ruled = any(rule.top < cell.middle for rule in beside) and all(
        rule.width > 0.98 * widest.width for rule in beside
    )
    return is_ruled and abs(cell.centre - widest.centre) < _FLUSH / 2


def _stacks(rows: list[PrintedRow], width: int) -> list[list[PrintedCell]]:
    """For each column, the cells that stand in it alone."""
    stacks: list[list[PrintedCell]] = [[] for _ in range(width)]
    for cell in (cell for row in rows for cell in row.cells if cell.first == cell.last):
        stacks[cell.first].append(cell)
    return stacks


def _rows_of_data(rows: list[PrintedRow], width: int) -> set[int]:
    """The rows with numbers, from the first one that is full, or nearly so and has a decimal."""
    data: set[int] = set()
    for index, row in enumerate(rows):
        numbers = [c.lines[0].text for c in row.cells if c.is_number and c.first and c.row == c.last_row]
        is_nearly_full = row.cells[0].first == 0 and len(row.cells) > 0.7 * width and "." in "".join(numbers)
        if numbers and (data or len(row.cells) == width or is_nearly_full):
            data.add(index)
    return data


def _is_unsettled(readings: list[_RowReading], options: list[dict[_Span, float]], headed: set[int]) -> bool:
    """Whether two readings tie, or a header that lines up with nothing stands beside a column that has none."""

    def covered(reading: _RowReading) -> list[set[int]]:
        return [headed.intersection(range(first, last + 1)) for first, last in reading.spans]

    best, second = readings[0], readings[-1]
    bare = headed.difference(*covered(best))
    # To leave fewer columns out is no reason to prefer a reading that still leaves some out.
    lead = _LEAD - _COLUMNS_LEFT_OUT if bare else _LEAD
    if best.weight - second.weight < lead and covered(best) != covered(second):
        return True
    return any(
        first > 0 and weights[first, last] < _LEAST and bare & {first - 1, last + 1}
        for (first, last), weights in zip(best.spans, options, strict=True)
    )


def _best_readings(options: list[dict[_Span, float]], headed: set[int]) -> list[_RowReading]:
    """The two best readings in which no spans overlap. The `headed` columns have a header in the row below."""

    def gap(end: int, start: float) -> float:
        return _COLUMNS_LEFT_OUT if any(end < column < start for column in headed) else 0.0

    # By the last column that they cover.
    best = {-1: [_RowReading(0.0, [])]}
    for spans in options:
        following: dict[int, list[_RowReading]] = {}
        for ((first, last), weight), (end, readings) in product(spans.items(), best.items()):
            if end < first:
                gain = weight + gap(end, first)
                longer = [_RowReading(total + gain, [*chosen, (first, last)]) for total, chosen in readings]
                following[last] = nlargest(2, following.get(last, []) + longer)
        best = following
    whole = (_RowReading(total + gap(end, inf), chosen) for end in best for total, chosen in best[end])
    return nlargest(2, whole)


@dataclass(slots=True)
class _RowEvidence:
    """What the page shows about one row. `above` is empty outside the header, and `below` for a row of data."""

    cells: list[PrintedCell]
    above: list[PrintedCell]
    below: list[PrintedCell]
    columns: list[Box]
    stacks: list[list[PrintedCell]]
    across: list[Box]
    down: list[Box]

    def weighed_spans(self) -> list[dict[_Span, float]]:
        """For each cell, the spans that it may have."""
        options = [self._spans_of(position) for position in range(len(self.cells))]
        texts = {c.first: c.lines[0].text.replace(" ", "") for c in self.below if c not in self.cells}

        def headers(span: _Span) -> tuple[str | None, ...]:
            return tuple(texts.get(column) for column in range(span[0], span[1] + 1))

        counts = Counter(group for spans in options for group in set(map(headers, spans)))
        for spans in options:
            for span in spans:
                group = headers(span)
                if counts[group] > 1 and None not in group and len(set(group)) == len(group) > 1:
                    spans[span] += _HEADERS_REPEAT + _LEAD * len(group)
        return options

    def _spans_of(self, position: int) -> dict[_Span, float]:
        cell = self.cells[position]
        own = cell.first, cell.last
        if cell.row != cell.last_row:
            return {own: _LEAST}
        if ruled := self._over_short_rule(cell):
            return {own: 0.0} | {ruled: _RULE_BELOW}
        in_line = self._weight_in_own_column(cell)
        low, high = self._room(position, keeps_to_parent=in_line > 0)
        under = [other for other in self.below if low <= other.first <= high]
        is_heading = len(under) > 1 or len(self.cells) == 1
        spans = {own: in_line}
        if in_line and (self._goes_on_below(cell, under) or not is_heading):
            return spans
        reachable = product(range(low, cell.first + 1), range(cell.last, high + 1))
        weights = {
            s: self._weight_of_position(cell, s, is_heading, in_line > 0) for s in reachable if s[0] < s[1]
        }
        # A cell is seldom centred exactly by chance, so rough fits then count for nothing.
        least = _CENTRED_EXACTLY if _CENTRED_EXACTLY in weights.values() and not in_line else _LEAST
        spans |= {span: weight for span, weight in weights.items() if weight >= least}
        if low < high and self._is_between_rules(cell, low, high):
            stops_rule = any(
                is_ruled_between(*pair, self.down) for pair in pairwise(self.columns[low : high + 1])
            )
            if stops_rule or not in_line or self._weight_of_position(cell, (low, high), is_heading, False):
                spans[low, high] = weights[low, high] + (_RULES_BESIDE if is_heading else _FLUSH_WITH_EDGE)
        # Of spans that fit alike, a heading has the widest and any other cell the narrowest.
        step = 0.001 if is_heading else -0.001
        return {span: weight + step * (span[1] - span[0]) for span, weight in spans.items()}

    def _over_short_rule(self, cell: PrintedCell) -> _Span | None:
        floor = cell.bottom + 1.2 * cell.size if self.below or self.above else cell.top
        for rule in self.across:
            if cell.bottom - 1 < rule.top < floor and rule.left < cell.centre < rule.right:
                under = columns_under(rule, self.columns)
                alone = not any(other is not cell and rule.shared_width(other) > 1 for other in self.cells)
                if alone and 0 < len(under) < len(self.columns):
                    return under[0], under[-1]
        return None

    def _weight_in_own_column(self, cell: PrintedCell) -> float:
        """A cell is in line if it is centred on its column, or flush with an edge as the column's others are."""
        if cell.first != cell.last:
            return 0.0
        others = [other for other in self.stacks[cell.first] if other is not cell]

        def shares(side: str) -> bool:
            flush = sum(abs(getattr(other, side) - getattr(cell, side)) < _FLUSH for other in others)
            return flush > 0.8 * len(others)

        if abs(self.columns[cell.first].centre - cell.centre) < _FLUSH or shares("centre"):
            return _CENTRED_EXACTLY
        return _IN_LINE_WITH_COLUMN if shares("left") or shares("right") else 0.0

    def _room(self, position: int, *, keeps_to_parent: bool) -> _Span:
        """The columns that a cell can reach: up to its neighbours, and to the vertical rules beside it."""
        cell = self.cells[position]
        low = self.cells[position - 1].last + 1 if position else 0
        high = self.cells[position + 1].first - 1 if cell is not self.cells[-1] else len(self.columns) - 1
        walls = [rule for rule in self.down if rule.top < cell.middle < rule.bottom]
        for index in range(low, high):
            ends_parent = keeps_to_parent and any(index in (c.first - 1, c.last) for c in self.above)
            if ends_parent or is_ruled_between(self.columns[index], self.columns[index + 1], walls):
                if index < cell.first:
                    low = index + 1
                elif index >= cell.last:
                    high = min(high, index)
        return max(low, cell.first - _REACH), min(high, cell.last + _REACH)

    def _goes_on_below(self, cell: PrintedCell, under: list[PrintedCell]) -> bool:
        """Whether only the text right below reads like a second line, as `time` or `(ms)` does."""
        going_on = [other for other in under if _SECOND_LINE.match(other.lines[0].text)]
        return bool(going_on) and all(other.shares_columns(cell) for other in going_on)

    def _is_between_rules(self, cell: PrintedCell, low: int, high: int) -> bool:
        """Whether vertical rules, or the table's edges, close a cell's room on both sides."""
        walls = [rule for rule in self.down if rule.top < cell.middle < rule.bottom]
        columns = self.columns
        on_left = low == 0 or is_ruled_between(columns[low - 1], columns[low], walls)
        on_right = high == len(columns) - 1 or is_ruled_between(columns[high], columns[high + 1], walls)
        return bool(walls) and on_left and on_right

    def _weight_of_position(self, cell: PrintedCell, span: _Span, is_heading: bool, in_line: bool) -> float:
        first, last = self.columns[span[0]], self.columns[span[1]]
        # TeX centres on the columns' text. In a word processor the columns are mostly of one width.
        centres = [(first.left + last.right) / 2, (first.centre + last.centre) / 2]
        inside = [other for other in self.below if span[0] <= other.first and other.last <= span[1]]
        if self.stacks[span[0]] and self.stacks[span[1]] and inside:
            centres.append(around([*inside, *self.stacks[span[0]], *self.stacks[span[1]]]).centre)
        if all(abs(other.left - last.left) < _FLUSH for other in self.stacks[span[1]] if other is not cell):
            pitch = (last.left - first.left) / (span[1] - span[0])
            centres.append((first.left + last.left + pitch - 1.08 * cell.size) / 2)
        error = min(abs(cell.centre - centre) for centre in centres) / cell.size
        # A heading that is wider than its columns starts with the first of them.
        is_flush = abs(cell.left - first.left) < _FLUSH and span[0] == cell.first
        if error < 0.04:
            return _CENTRED_EXACTLY
        # A label that is only indented may be near the centre of two columns.
        is_label = not (is_heading or cell.is_number) and cell.first == cell.last
        if error < (0.15 if in_line or is_label else 1.2) and not (is_flush and cell.right > last.right):
            return _CENTRED_ROUGHLY - 1.5 * error
        is_flush = is_flush or (abs(cell.right - last.right) < _FLUSH and span[1] == cell.last)
        return _FLUSH_WITH_EDGE if is_flush and is_heading and span[0] else 0.0
