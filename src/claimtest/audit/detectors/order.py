"""`order`: numbers that must rise and do not, as from top-1 to top-5, or from a minimum to a maximum."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import pairwise

from claimtest.audit import rounding
from claimtest.audit.findings import AuditFinding, CellOrder, Held, Observation, PaperNumbers
from claimtest.audit.grids import GridHeading, NumberGrid
from claimtest.audit.vocabulary import SUMMARY

# Precision and NDCG at k are left out, since they can fall as k grows.
_CUT_OFF = re.compile(r"(?i)(\btop[- ]?(?=[15]\b)|\b(?:r|recall|hr|hits?|h|pass|acc) ?@ ?)(\d{1,4})\b")
# The others may be settings: "top-5" documents given to a model, "acc@10" epochs, or "max" pooling.
_MUST_RISE = re.compile(r"(?i)\b(?:r|recall|hr|hits?|h) ?@")
# An interval or a test beside the scores need not rise as they do.
_STATISTIC = re.compile(
    r"\bCI\b|(?i:\b(?:sig|stat(?:istic)?s?|[a-z]-(?:test|score|value))\b|(?:^| / )[ptz]\W*$)"
)
_EXTREME = re.compile(r"(?i)\b(min|mean|avg|average|median|max)\b")


def detect(paper: PaperNumbers) -> Iterator[Observation]:
    for grid in (way for table in paper.grids for way in table.both_ways()):
        for small, large in _rising_fields(grid):
            pairs = [
                (number, grid.by_field[large][line])
                for line, number in grid.by_field[small].items()
                if line in grid.by_field[large] and not SUMMARY.search(line.label) and line.slot >= 0
                if number.number.text[0] not in "+-" and not _STATISTIC.search(line.label)
            ]
            # A line of gains in percent need not rise as the scores do.
            units = Counter(low.unit for low, _ in pairs)
            pairs = [pair for pair in pairs if 2 * units[pair[0].unit] > len(pairs)]
            falling = [
                (low, high)
                for low, high in pairs
                if low.value > high.value
                and low.unit == high.unit
                and not rounding.agree(low.number, high.number)
            ]
            if len(falling) > 1 or len(pairs) - len(falling) < 3:
                continue
            convention = f"“{small.label}” is at most “{large.label}”"
            yield from (Held("order", pair, f"{convention}.") for pair in pairs if pair not in falling)
            for low, high in falling:
                yield AuditFinding(
                    "mismatch" if len(pairs) > 4 and _MUST_RISE.search(small.label) else "query",
                    "order",
                    low.number.text,
                    f"“{low.label}” is {low.number.text}, above the {high.number.text} of “{high.label}”.",
                    f"“{low.label}” is at most “{high.label}”",
                    CellOrder(high, low),
                    (low, high),
                    convention=f"{convention} in {len(pairs) - 1} other {grid.line_word}s.",
                )


def _rising_fields(grid: NumberGrid) -> Iterator[tuple[GridHeading, GridHeading]]:
    """Pairs of fields whose labels differ only in a cut-off, or in a word such as `min`."""
    series: dict[tuple[str, str], list[tuple[int, GridHeading]]] = defaultdict(list)
    for field in grid.fields:
        if field.slot < 0:
            continue
        if match := _CUT_OFF.search(field.label):
            series[field.group, _CUT_OFF.sub(r"\1", field.label)].append((int(match[2]), field))
        elif match := _EXTREME.search(field.label):
            rank = {"min": 0, "max": 2}.get(match[1].casefold(), 1)
            series[field.group, _EXTREME.sub("", field.label)].append((rank, field))
    for members in series.values():
        # "Mean" and "max" alone are as likely to be two kinds of pooling.
        if not _CUT_OFF.search(members[0][1].label) and not {0, 2} <= set(dict(members)):
            continue
        if len(dict(members)) == len(members):
            yield from pairwise(field for _, field in sorted(members, key=lambda member: member[0]))
