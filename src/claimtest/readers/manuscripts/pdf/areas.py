"""Find the areas of a page that hold tables, from their rules or else from their rows."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby, pairwise

from claimtest.readers.manuscripts.pdf.captions import is_subcaption
from claimtest.readers.manuscripts.pdf.lines import TextLine, starts_with_number
from claimtest.readers.manuscripts.pdf.page import Box, around, edges

# How far apart, in points, the ends of two rules may be and still count as aligned.
_ALIGNED = 3.0
_MIN_WIDTH = 40.0


@dataclass(slots=True, eq=False)
class TableArea(Box):
    lines: list[TextLine]
    rule_count: int


@dataclass(slots=True)
class Ruling:
    """A page's straight lines, with the pieces of each joined."""

    across: list[Box]
    down: list[Box]


def ruling_of(strokes: list[Box]) -> Ruling:
    def flipped(boxes: Iterable[Box]) -> list[Box]:
        return [Box(box.top, box.left, box.bottom, box.right) for box in boxes]

    across = _joined([stroke for stroke in strokes if stroke.width > stroke.height])
    down = _joined(flipped(stroke for stroke in strokes if stroke.width <= stroke.height))
    return Ruling(across, flipped(rule for rule in down if rule.width > 4))


def _joined(pieces: list[Box]) -> list[Box]:
    """Join the pieces of horizontal lines, such as the borders of cells or the dashes of a dashed rule."""
    levels: list[list[Box]] = []
    for piece in sorted(pieces, key=lambda piece: piece.middle):
        if levels and piece.middle - levels[-1][0].middle < 0.3:
            levels[-1].append(piece)
        else:
            levels.append([piece])
    rules: list[Box] = []
    for level in levels:
        start = len(rules)
        for piece in sorted(level, key=lambda piece: piece.left):
            is_dash = piece.width < 6
            if len(rules) > start and piece.left - rules[-1].right < (5.5 if is_dash else 1):
                rules[-1].right = max(rules[-1].right, piece.right)
            else:
                rules.append(Box(*edges(piece)))
    return rules


def ruled_areas(lines: list[TextLine], ruling: Ruling, captions: list[Box]) -> list[TableArea]:
    """The areas around rules of equal width. `lines` are those that belong to no caption."""
    areas: list[TableArea] = []
    waiting = sorted(
        (rule for rule in ruling.across if rule.width > _MIN_WIDTH), key=lambda rule: -rule.width
    )
    while waiting:
        widest = waiting[0]
        alike = [r for r in waiting if max(abs(r.left - widest.left), abs(r.right - widest.right)) < _ALIGNED]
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
    return len(wide) > 1 or any(line.width > band.width + 2 * _ALIGNED for line in wide)


def _has_blank_stretch(lines: list[TextLine], band: Box) -> bool:
    heights = sorted([band.top, band.bottom, *(line.middle for line in lines)])
    return max(below - above for above, below in pairwise(heights)) > 90


def has_rows(lines: list[TextLine]) -> bool:
    """Whether any cells stand side by side."""
    ordered = sorted(lines, key=lambda line: line.baseline)
    if any(a.shared_height(b) > 0 > a.shared_width(b) for a, b in pairwise(ordered)):
        return True
    return any(sum(map(starts_with_number, line.text.split())) > 1 and not line.is_prose for line in lines)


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
        goes_on = any(r.top < edge.top - 3 if upwards else r.bottom > edge.bottom + 3 for r in touching)
        if goes_on or not (touching or edge.height > 1.25 * lightest):
            box = extended(box, lines, ruling, others, upwards=upwards)
    inside = [line for line in lines if box.top < line.middle < box.bottom and line.shared_width(box) > 0]
    if not inside:
        return None
    # Cells may reach beyond the rules. They are written between the table's other cells.
    first, last = min(line.order for line in inside), max(line.order for line in inside)
    box = around(
        [box, *(ln for ln in lines if first <= ln.order <= last and box.top < ln.middle < box.bottom)]
    )
    inside = [line for line in lines if box.holds(line)]
    if len(rules) < 2 and not _has_several_rows(inside):
        return None
    return TableArea(*edges(box), inside, len(rules)) if inside else None


def _has_several_rows(lines: list[TextLine]) -> bool:
    return sum(has_rows(row) for row in _rows(lines, upwards=False)) > 1


def _rows(lines: list[TextLine], *, upwards: bool) -> list[list[TextLine]]:
    rows: list[list[TextLine]] = []
    for line in sorted(lines, key=lambda line: line.baseline, reverse=upwards):
        if rows and line.shared_height(rows[-1][0]) > 0:
            rows[-1].append(line)
        else:
            rows.append([line])
    return rows


def extended(
    box: Box, lines: list[TextLine], ruling: Ruling, others: list[Box], *, upwards: bool, reach: float = 1.1
) -> Box:
    """`box` with the rows that adjoin it. The first may be `reach` times its font's size away."""

    def distance(other: Box, origin: Box) -> float:
        return origin.top - other.bottom if upwards else other.top - origin.bottom

    def is_ahead(other: Box) -> bool:
        return (other.middle < box.top if upwards else other.middle > box.bottom) and other.shared_width(
            box
        ) > 2

    limit = min((distance(other, box) for other in others if is_ahead(other)), default=1e9)
    ahead = [line for line in lines if is_ahead(line) and distance(line, box) < limit]
    rules = [rule for rule in ruling.across if is_ahead(rule) and rule.width > 15]
    reached, doubtful = box, 0
    for row in _rows(ahead, upwards=upwards):
        extent, size = around(row), row[0].size
        allowed = (reach if reached is box and not doubtful else 1.3) * size
        if distance(extent, reached) > allowed or extent.width > box.width + 2 * _ALIGNED:
            break
        is_row = has_rows(row) and not any(line.is_prose and line.width > 0.7 * box.width for line in row)
        if not is_row and (doubtful > 1 or is_subcaption(row[0]) or extent.width > 0.85 * box.width):
            break
        closing = [rule for rule in rules if -1 < distance(rule, extent) < 0.6 * size]
        reached = around([reached, extent, *closing])
        # A lone line is a heading or the end of a cell only if a row or a rule follows it.
        if is_row or closing:
            box, doubtful = reached, 0
            reach = 1.3
        else:
            doubtful += 1
    return box


def unruled_area(
    edge: Box, lines: list[TextLine], order: int, others: list[Box], *, upwards: bool
) -> TableArea | None:
    """The rows that adjoin a caption, both on the page and in the file, where it stands at `order`."""
    ahead = [line for line in lines if (line.order < order) == upwards]
    near: list[TextLine] = []
    for _, group in groupby(reversed(ahead) if upwards else ahead, key=lambda line: round(line.baseline)):
        row = list(group)
        is_beyond = row[0].middle < edge.top if upwards else row[0].middle > edge.bottom
        if not is_beyond or (len(row) == 1 and row[0].is_prose and row[0].width > 150):
            break
        near += row
    if not near:
        return None
    width = around([*near, edge])
    level = edge.top if upwards else edge.bottom
    start = Box(width.left - 1, level, width.right + 1, level)
    box = extended(start, near, Ruling([], []), others, upwards=upwards, reach=3)
    inside = sorted((line for line in near if box.holds(line)), key=lambda line: line.order)
    return TableArea(*edges(around(inside)), inside, 0) if _has_several_rows(inside) else None
