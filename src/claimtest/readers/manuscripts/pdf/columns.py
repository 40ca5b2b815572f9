"""Find a table's columns from how its phrases line up."""

from bisect import bisect_left
from collections.abc import Iterable
from itertools import pairwise
from statistics import median

from claimtest.readers.manuscripts.pdf.limits import UnsureGridError
from claimtest.readers.manuscripts.pdf.page import Box, around, edges
from claimtest.readers.manuscripts.pdf.phrases import Phrase


def find_columns(phrases: list[Phrase], across: list[Box], down: list[Box]) -> list[Box]:
    """The columns from left to right. Each phrase gets the `first` and `last` column that it touches.

    Raises `UnsureGridError`.
    """
    levels = _levels(phrases)
    spanning = _spanning(levels)
    body, others = _sort_levels(levels, across)
    columns = _merged(phrase for level in body for phrase in level if phrase not in spanning)
    if not columns:
        return []
    columns = _joined_where_crossed(columns, levels, down)
    for level, is_between_rows in others:
        _add_columns(columns, [phrase for phrase in level if phrase not in spanning], is_between_rows, down)
    columns = _joined_where_apart(columns, levels, down)
    for phrase in phrases:
        phrase.first, phrase.last = _touched(phrase, columns)
    return columns


def _levels(phrases: list[Phrase]) -> list[list[Phrase]]:
    """Phrases that share a baseline, from the top, each from the left."""
    levels: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda phrase: phrase.baseline):
        if levels and phrase.baseline - levels[-1][0].baseline < 0.25 * phrase.size:
            levels[-1].append(phrase)
        else:
            levels.append([phrase])
    return [sorted(level, key=lambda phrase: phrase.left) for level in levels]


def _spanning(levels: list[list[Phrase]]) -> set[Phrase]:
    """The phrases that reach across the gap between two phrases of another row."""
    pairs = [pair for level in levels for pair in pairwise(level)]
    # A label that is centred on several rows is level with none of them.
    pairs += [
        (level[0], below[0])
        for above, level, below in zip(levels, levels[1:], levels[2:], strict=False)
        if len(level) == 1 and level[0].shared_height(below[0]) > 0 and not below[0].is_number
        if len(above) == len(below) > 1 and level[0].right < above[0].left
    ]
    gaps = sorted((a.right, b.left) for a, b in pairs if a.right < b.left)
    gaps = _mostly_open(gaps, [phrase for level in levels for phrase in level])
    # For each gap, where the first one to end ends, among those that start there or later.
    ends = [end for _, end in gaps]
    for index in reversed(range(len(ends) - 1)):
        ends[index] = min(ends[index], ends[index + 1])
    found = set()
    for level in levels:
        for phrase in level:
            index = bisect_left(gaps, (phrase.left + 0.3,))
            if index < len(ends) and ends[index] < phrase.right - 0.3:
                found.add(phrase)
    return found


def _mostly_open(gaps: list[tuple[float, float]], phrases: list[Phrase]) -> list[tuple[float, float]]:
    """The gaps that are open in as many rows as they are closed in. The others are only wide spaces."""
    opens, closes = sorted(start for start, _ in gaps), sorted(end for _, end in gaps)
    lefts, rights = sorted(phrase.left for phrase in phrases), sorted(phrase.right for phrase in phrases)

    def is_open(x: float) -> bool:
        return bisect_left(opens, x) - bisect_left(closes, x) >= bisect_left(lefts, x) - bisect_left(
            rights, x
        )

    return [gap for gap in gaps if is_open(sum(gap) / 2)]


def _sort_levels(
    levels: list[list[Phrase]], across: list[Box]
) -> tuple[list[list[Phrase]], list[tuple[list[Phrase], bool]]]:
    """The levels that surely keep to the columns, and the others, each with whether it is between two rows.

    Headings are often centred over several columns, so they must not say where a column is.
    """
    fullest = max(map(len, levels))
    body: list[list[Phrase]] = []
    others = []
    for index, level in enumerate(levels):
        below = max((len(other) for other in levels[index + 1 : index + 4]), default=0)
        numbers = sum(phrase.is_number for phrase in level)
        is_sparse = len(level) < min(below, fullest)
        is_heading = is_sparse and (not numbers or not body or _has_short_rule_below(level, across))
        if len(level) == fullest or (len(level) > 1 and not is_heading):
            body.append(level)
        else:
            others.append((level, bool(body) and _is_between_rows(levels, index)))
    return body, others


def _has_short_rule_below(level: list[Phrase], across: list[Box]) -> bool:
    widest = max((rule.width for rule in across), default=0)
    return any(
        rule.width < 0.9 * widest and 0 < rule.top - level[0].baseline < level[0].size for rule in across
    )


def _is_between_rows(levels: list[list[Phrase]], index: int) -> bool:
    phrase = levels[index][0]
    neighbours = levels[max(index - 1, 0) : index] + levels[index + 1 : index + 2]
    return phrase.is_turned or any(
        abs(other[0].baseline - phrase.baseline) < 0.98 * phrase.size for other in neighbours
    )


def _merged(boxes: Iterable[Box]) -> list[Box]:
    columns: list[Box] = []
    for box in sorted(boxes, key=lambda box: box.left):
        # A footnote mark may hang a little way into the next column.
        if columns and box.left < columns[-1].right - min(1.5, box.width / 3):
            columns[-1] = around([columns[-1], box])
        else:
            columns.append(Box(*edges(box)))
    return columns


def is_ruled_between(left: Box, right: Box, down: list[Box]) -> bool:
    return any(left.right - 1 < rule.centre < right.left + 1 for rule in down)


def _joined_where_crossed(columns: list[Box], levels: list[list[Phrase]], down: list[Box]) -> list[Box]:
    """Undo a parting that only a wide space in a few cells has caused."""
    is_boxed = sum(is_ruled_between(*pair, down) for pair in pairwise(columns)) > max(2, 0.7 * len(columns))
    joined = [columns[0]]
    for column in columns[1:]:
        left = joined[-1]
        touching = [
            [p for p in level if max(p.shared_width(left), p.shared_width(column)) > 0] for level in levels
        ]
        crossing = [
            p for row in touching for p in row if min(p.shared_width(left), p.shared_width(column)) > 0
        ]
        parted = [row for row in touching if len(row) > 1 and not any(phrase in crossing for phrase in row)]
        gaps = [max(b.left - a.right for a, b in pairwise(row)) / row[0].size for row in parted]
        parts_numbers = all(p.is_number for row in parted for p in row)
        cuts_numbers = sum(phrase.is_number for phrase in crossing) > len(parted)
        is_space = bool(gaps) and median(gaps) < 1.1 and (cuts_numbers or not parts_numbers)
        is_text = not any(all(phrase.is_number for phrase in row) for row in parted)
        allowed = 0 if is_text and is_boxed else len(parted) if is_space else 3 * len(parted) + 2
        if len(crossing) > allowed and not is_ruled_between(left, column, down):
            joined[-1] = around([left, column])
        else:
            joined.append(column)
    return joined


def _add_columns(columns: list[Box], phrases: list[Phrase], is_between_rows: bool, down: list[Box]) -> None:
    """Add the columns that only labels fill, such as those that are centred on several rows.

    Labels, and a header that has a cell for most columns, also widen the columns that they stand in.
    """
    for phrase in phrases:
        touched = [column for column in columns if column.shared_width(phrase) > 0]
        is_leftmost = phrase.right < columns[0].left
        if not touched and (is_between_rows or is_leftmost or phrase.left > columns[-1].right):
            columns.append(Box(*edges(phrase)))
            columns.sort(key=lambda column: column.left)
        elif len(touched) == 1 and (is_between_rows or len(phrases) > 0.6 * len(columns)):
            columns[columns.index(touched[0])] = around([touched[0], phrase])


def _joined_where_apart(columns: list[Box], levels: list[list[Phrase]], down: list[Box]) -> list[Box]:
    """Join a column to its header, where one is set to the left and the other to the right."""
    joined = [columns[0]]
    for column in columns[1:]:
        pair = joined[-1], column
        used = [
            {i for i, level in enumerate(levels) if any(side.shared_width(p) > 0 for p in level)}
            for side in pair
        ]
        if not all(used):
            raise UnsureGridError("the file does not say how wide some of its text is")
        upper, lower = sorted(used, key=min)
        if (
            max(upper) < min(lower)
            and max(upper) < 3
            and len(lower) > 1
            and not is_ruled_between(*pair, down)
        ):
            joined[-1] = around(pair)
        else:
            joined.append(column)
    return joined


def _touched(phrase: Phrase, columns: list[Box]) -> tuple[int, int]:
    shared = [column.shared_width(phrase) for column in columns]
    # A footnote mark may hang into the next column.
    least = 0.45 * phrase.size if phrase.is_number or phrase.runs[-1].script == "super" else 0.3
    touched = [index for index, width in enumerate(shared) if width > least] or [shared.index(max(shared))]
    return touched[0], touched[-1]
