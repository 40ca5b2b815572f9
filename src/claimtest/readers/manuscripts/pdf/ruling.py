"""A page's horizontal and vertical rules."""

from collections.abc import Iterable
from dataclasses import dataclass

from claimtest.readers.manuscripts.pdf.page import Box, edges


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
