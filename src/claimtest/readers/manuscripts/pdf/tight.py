"""Part cells that stand no further apart than words do, as they do in Springer's LNCS style.

Two things tell them from a heading over several columns. The gap between them is not quite a space.
And each shares its left edge, its centre or its right edge with a cell of another row.
"""

import re
from bisect import bisect_left
from collections import Counter
from itertools import pairwise

from claimtest.readers.manuscripts.pdf.lines import MIN_CELL_GAP, is_unusual_gap
from claimtest.readers.manuscripts.pdf.page import Box, Word
from claimtest.readers.manuscripts.values import is_unit

# How exact alignment is, as a share of the font's size.
_ALIGNED = 0.1
_MAX_GAPS = 80
# What LNCS puts between columns, in points.
_LNCS_GAP = 2.79
# Left, centre and right, as shares of a cell's width.
_ALIGNMENTS = [0.0, 0.5, 1.0]

_NUMBER = re.compile(r"[-−+]?\d[\d.,]*%?")
_OPENS_REMARK = re.compile(r"\([a-z]{2}")

_Extent = tuple[float, float]


def part_tight_cells(groups: list[list[Word]], turn: int, down: list[Box]) -> list[list[Word]]:
    """Split each group of words that is really several cells. What is split helps to split the rest.

    `down` are the vertical rules.
    """
    parts = _all_parts(groups, turn, [rule.centre for rule in down])
    # The heading of a group of rows may meet columns by chance. A row would have parted into most of them.
    before, after = (Counter(round(group[0].baseline) for group in found) for found in (groups, parts))
    left, most = min((group[0].left for group in groups), default=0), max(after.values(), default=0)
    centre = (left + max((group[-1].right for group in groups), default=0)) / 2
    whole = [
        group
        for group in groups
        if (
            (group[0].left < left + 1 or abs(sum(_extent(group)) / 2 - centre) < 1)
            and before[line := round(group[0].baseline)] == 1
            and after[line] < 0.7 * most
        )
        or _is_boxed_heading(group, down)
    ]
    words = {word for group in whole for word in group}
    return sorted(whole + [part for part in parts if part[0] not in words], key=lambda group: group[0].order)


def _is_boxed_heading(group: list[Word], down: list[Box]) -> bool:
    """Whether words reach across a vertical rule of other rows, in a row that has such rules of its own."""
    left, right = _extent(group)
    return any(left < rule.centre < right for rule in down) and any(
        rule.top < group[0].middle < rule.bottom and rule.centre < left for rule in down
    )


def _all_parts(groups: list[list[Word]], turn: int, ruled: list[float]) -> list[list[Word]]:
    for _ in range(3):
        groups = _split_where_aligned(groups, turn, at_spaces=False)
    groups = _split_off_numbers(groups, turn)
    gaps = [
        after[0].left - before[-1].right
        for before, after in pairwise(groups)
        if 0 < after[0].left - before[-1].right < 0.5 * after[0].face.size
        and after[0].shared_height(before[-1]) > 0
        and not any(before[-1].right - 0.5 < x < after[0].left + 0.5 for x in ruled)
    ]
    inner = (group[cut].left - group[cut - 1].right for group in groups for cut in _cuts_as_wide_as(0, group))
    gaps += [gap for gap in inner if abs(gap - _LNCS_GAP) < 0.03]
    if len(gaps) < 2:
        return groups
    # The table is tight. So whatever is as wide as its narrowest gap, and is no space, parts cells too.
    groups = [
        part for group in groups for part in _split(group, _cuts_as_wide_as(min(gaps) - 0.3, group), turn)
    ]
    # And a gap between two cells may happen to be as wide as a space.
    return _split_where_aligned(groups, turn, at_spaces=True)


def _split_off_numbers(groups: list[list[Word]], turn: int) -> list[list[Word]]:
    """Part the longest label from the numbers that follow it by no more than a space, if they stand in columns."""
    numbers = sorted({_extent(group) for group in groups if _NUMBER.fullmatch(group[0].text)})
    left = min((group[0].left for group in groups), default=0)
    parts = []
    for group in groups:
        cuts: list[int] = []
        if group[0].left < left + 1:
            for cut in range(len(group) - 1, 0, -1):
                is_apart = group[cut].left - group[cut - 1].right > MIN_CELL_GAP * group[cut].face.size
                is_number = is_apart and _NUMBER.fullmatch(group[cut].text)
                if not (is_number and _lines_up(group, cut, cut + 1, numbers, _ALIGNMENTS)):
                    break
                cuts.insert(0, cut)
        parts += _split(group, cuts, turn)
    return parts


def _split_where_aligned(groups: list[list[Word]], turn: int, *, at_spaces: bool) -> list[list[Word]]:
    extents = sorted({_extent(group) for group in groups if group[0].face.turn == turn})
    parts = []
    for group in groups:
        if at_spaces:
            # A heading that fills its columns meets their outer edges, so all parts must line up in one way.
            spaces = [
                i
                for i in range(1, len(group))
                if group[i].left - group[i - 1].right > MIN_CELL_GAP * group[i].face.size
            ]
            cuts = max((_aligned_cuts(group, spaces, extents, [way]) for way in _ALIGNMENTS), key=len)
        else:
            cuts = _aligned_cuts(group, _possible_cuts(group), extents, _ALIGNMENTS)
        parts += _split(group, cuts, turn)
    return parts


def _split(group: list[Word], cuts: list[int], turn: int) -> list[list[Word]]:
    if group[0].face.turn != turn:
        return [group]
    cuts = [
        cut
        for cut in cuts
        if not (is_in_brackets(group[:cut]) or _OPENS_REMARK.match(group[cut].text))
        if not (group[cut - 1].text[-1].isdigit() and is_unit(group[cut].text))
    ]
    return [group[start:end] for start, end in pairwise([0, *cuts, len(group)])]


def is_in_brackets(words: list[Word]) -> bool:
    """Whether these words open a bracket that they do not close."""
    text = "".join(word.text for word in words)
    return text.count("(") + text.count("[") > text.count(")") + text.count("]")


def _extent(words: list[Word]) -> _Extent:
    return round(words[0].left, 1), round(max(word.right for word in words), 1)


def _possible_cuts(group: list[Word]) -> list[int]:
    """The words before which a cell could end."""
    cuts, rightmost = [], group[0]
    for index, word in enumerate(group[1:], 1):
        if is_unusual_gap(rightmost, word):
            cuts.append(index)
        rightmost = word if word.right > rightmost.right else rightmost
    return cuts


def _cuts_as_wide_as(width: float, group: list[Word]) -> list[int]:
    return [
        cut
        for cut in _possible_cuts(group)
        if group[cut].left - group[cut - 1].right > width
        and group[cut].face.size == group[cut - 1].face.size
        and group[cut - 1].text[-1] not in ".,:;?!"
        and group[cut].text[0] not in "([−-"
    ]


def _aligned_cuts(group: list[Word], cuts: list[int], extents: list[_Extent], ways: list[float]) -> list[int]:
    """The most cuts that leave parts which each line up with a cell of their own."""
    if not 0 < len(cuts) <= _MAX_GAPS:
        return []
    best: dict[int, list[int]] = {0: []}
    for end in [*cuts, len(group)]:
        fitting = [chosen for start, chosen in best.items() if _lines_up(group, start, end, extents, ways)]
        if fitting:
            best[end] = [*max(fitting, key=len), end]
    return best.get(len(group), [])[:-1]


def _lines_up(group: list[Word], start: int, end: int, extents: list[_Extent], ways: list[float]) -> bool:
    """Whether some cell is aligned with these words, and keeps clear of the words beside them."""
    left, right = _extent(group[start:end])
    low = group[start - 1].right if start else -1e9
    high = group[end].left if end < len(group) else 1e9
    near = _ALIGNED * group[start].face.size
    return any(
        abs((1 - way) * (other[0] - left) + way * (other[1] - right)) < near
        for other in extents[bisect_left(extents, (low,)) : bisect_left(extents, (right,))]
        if other[1] < high
        for way in ways
    )
