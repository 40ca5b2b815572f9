"""Find the areas of a page that hold tables, from their rules or else from their rows."""

from dataclasses import dataclass
from itertools import groupby, pairwise

from claimtest.readers.manuscripts.pdf.adjoining import (
    ALIGNED,
    extended,
    has_rows,
    has_several_rows,
    is_running_text,
)
from claimtest.readers.manuscripts.pdf.captions import is_subcaption
from claimtest.readers.manuscripts.pdf.lines import TextLine
from claimtest.readers.manuscripts.pdf.page import Box, around, edges
from claimtest.readers.manuscripts.pdf.ruling import Ruling

_MIN_WIDTH = 40.0


@dataclass(slots=True, eq=False)
class TableArea(Box):
    lines: list[TextLine]
    rule_count: int


def ruled_areas(lines: list[TextLine], ruling: Ruling, captions: list[Box]) -> list[TableArea]:
    """The areas around rules of equal width. `lines` are those that belong to no caption."""
    areas: list[TableArea] = []
    waiting = sorted(
        (rule for rule in ruling.across if rule.width > _MIN_WIDTH), key=lambda rule: -rule.width
    )
    while waiting:
        widest = waiting[0]
        alike = [r for r in waiting if max(abs(r.left - widest.left), abs(r.right - widest.right)) < ALIGNED]
        for rules in _sets_of_rules(sorted(alike, key=lambda rule: rule.top), lines, ruling, captions):
            if area := _area_around(rules, lines, ruling, [*captions, *areas]):
                areas.append(area)
                taken = set(area.lines)
                lines = [line for line in lines if line not in taken]
        done = set(alike)
        waiting = [r for r in waiting if r not in done and not any(area.holds(r, 1) for area in areas)]
    return areas


def _sets_of_rules(
    rules: list[Box], lines: list[TextLine], ruling: Ruling, captions: list[Box]
) -> list[list[Box]]:
    """Part rules of equal width, given from the top, wherever one table ends and another begins."""
    sets = [[rules[0]]]
    lightest = min(rule.height for rule in rules)
    for above, below in pairwise(rules):
        band = Box(above.left, above.middle, above.right, below.middle)
        inside = [
            line for line in lines if band.top < line.middle < band.bottom and line.shared_width(band) > 2
        ]
        both_heavy = min(above.height, below.height) > 1.25 * lightest
        if any(band.top < c.middle < band.bottom and c.shared_width(band) > 0 for c in captions):
            parted = True
        elif any(band.holds(rule, 1) or _runs_through(rule, band) for rule in ruling.down):
            parted = not any(_runs_through(rule, band) for rule in ruling.down) and _has_running_text(
                inside, band
            )
        elif not inside:
            parted = band.height > 7 or (both_heavy and len(sets[-1]) > 2 and below is not rules[-1])
        elif has_rows(inside):
            parted = _has_running_text(inside, band) or _has_blank_stretch(inside, band)
        else:
            is_note = len(sets[-1]) > 2 and (both_heavy or is_subcaption(inside[0]))
            parted = is_note or _has_running_text(inside, band) or _has_blank_stretch(inside, band)
        if parted:
            sets.append([])
        sets[-1].append(below)
    return sets


def _runs_through(rule: Box, band: Box) -> bool:
    return band.left - 1 < rule.centre < band.right + 1 and rule.shared_height(band) > band.height - 6 > 0


def _has_running_text(lines: list[TextLine], band: Box) -> bool:
    """Whether sentences fill the width of a band, or reach out of it."""
    wide = [line for line in lines if line.width > 0.9 * band.width and line.is_prose]
    return len(wide) > 1 or any(line.width > band.width + 2 * ALIGNED for line in wide)


def _has_blank_stretch(lines: list[TextLine], band: Box) -> bool:
    heights = sorted([band.top, band.bottom, *(line.middle for line in lines)])
    return max(below - above for above, below in pairwise(heights)) > 90


def _area_around(
    rules: list[Box], lines: list[TextLine], ruling: Ruling, others: list[Box]
) -> TableArea | None:
    box = around(rules)
    if any(other.holds(box) for other in others):
        return None
    lightest = min(rule.height for rule in rules)
    for edge, upwards in ((rules[0], True), (rules[-1], False)):
        # A heavy rule closes a table, as does the end of its vertical rules.
        touching = [r for r in ruling.down if r.shared_height(edge) > -1 and r.shared_width(edge) > -1]
        near = [r for r in ruling.down if r.shared_height(edge) > -3.5 and r.shared_width(edge) > -1]
        # Booktabs breaks vertical rules at each of its own, so a header's may start a little way off.
        inner = {round(r.left) for r in near if r.bottom > edge.bottom + 3}
        broken = [r for r in near if upwards and round(r.left) in inner]
        beyond = [
            r for r in touching + broken if (r.top < edge.top - 3 if upwards else r.bottom > edge.bottom + 3)
        ]
        if beyond and not any(around([box, *beyond]).holds(other) for other in others):
            box = around([box, *beyond])
        if beyond or not (touching or edge.height > 1.25 * lightest):
            # A lone rule parts a header from its rows, so they may stand further off.
            box = extended(box, lines, ruling, others, upwards=upwards, reach=1.1 if len(rules) > 1 else 1.9)
    inside = [line for line in lines if box.top < line.middle < box.bottom and line.shared_width(box) > 0]
    if not inside:
        return None
    # Cells may reach beyond the rules. They are written between the table's other cells.
    orders = [line.order for line in inside if box.holds(line)] or [0]
    first, last = min(orders), max(orders)
    between = [line for line in lines if first <= line.order <= last and not line.is_prose]
    box = around([box, *(line for line in between if line.shared_height(box) > -3 * line.size)])
    inside = [line for line in lines if box.holds(line)]
    if len(rules) < 2 and not has_several_rows(inside):
        return None
    return TableArea(*edges(box), inside, len(rules)) if inside else None


def unruled_area(
    edge: Box, lines: list[TextLine], order: int, others: list[Box], *, upwards: bool
) -> TableArea | None:
    """The rows that adjoin a caption, both on the page and in the file, where it stands at `order`."""
    ahead = [line for line in lines if (line.order < order) == upwards]
    near: list[TextLine] = []
    # One line of text may head a group of rows. Two are a paragraph.
    after_text = False
    for _, group in groupby(reversed(ahead) if upwards else ahead, key=lambda line: round(line.baseline)):
        row = list(group)
        is_beyond = row[0].middle < edge.top if upwards else row[0].middle > edge.bottom
        is_heading = len(near) > 3 and row[0].size > 1.1 * max(line.size for line in near)
        is_text = len(row) == 1 and is_running_text(row[0]) and row[0].width > 150
        if not is_beyond or is_heading or (is_text and (after_text or len(near) < 2)):
            break
        near += row
        after_text = is_text
    if not near:
        return None
    width = around([*near, edge])
    level = edge.top if upwards else edge.bottom
    start = Box(width.left - 1, level, width.right + 1, level)
    box = extended(start, near, Ruling([], []), others, upwards=upwards, reach=3)
    inside = sorted((line for line in near if box.holds(line)), key=lambda line: line.order)
    return TableArea(*edges(around(inside)), inside, 0) if has_several_rows(inside) else None
