"""`granularity`: a percentage that no whole number of items gives, where the table's others all are such."""

import math
import re
from collections.abc import Iterator

from claimtest.audit import rounding
from claimtest.audit.findings import AuditFinding, Calculation, Held, Observation, PaperNumbers, exact_number
from claimtest.audit.grids import NumberGrid, TableNumber
from claimtest.audit.quotations import NUMBER, numeral
from claimtest.audit.vocabulary import SUMMARY

_COUNT = re.compile(r"(?i)^(?:n|#.*|size|count|total|(?:num\w*|no\.) .*|examples|items|samples|questions)$")
# The other numbers must all fit, with at most this chance of doing so by accident.
_CHANCE = 1e-5
_FEWEST_OTHERS = 5


def detect(paper: PaperNumbers) -> Iterator[Observation]:
    for grid in paper.grids:
        stated = {
            numeral(text).value for text in re.findall(NUMBER, grid.table.caption[:2000]) if "." not in text
        }
        for field, numbers in grid.by_field.items():
            shares = [
                number
                for number in numbers.values()
                if 1e-6 < number.number.step < 1 and rounding.digits(number.number) > 1
            ]
            shares = [number for number in shares if not SUMMARY.search(number.row.label)]
            if field.slot < 0 or not shares or not all(0 <= number.value <= 100 for number in shares):
                continue
            whole = 1 if all(number.value <= 1 for number in shares) else 100
            for counts in _possible_counts(grid, shares, stated):
                if observations := list(_test(counts, whole)):
                    yield from observations
                    break


def _possible_counts(
    grid: NumberGrid, shares: list[TableNumber], stated: set[float]
) -> Iterator[dict[TableNumber, float]]:
    """For each share its number of items: from a column of counts, or from the caption."""
    for field, counts in grid.by_field.items():
        if _COUNT.match(field.leaf) and all(n.number.step == 1 and n.value >= 1 for n in counts.values()):
            yield {share: counts[share.row].value for share in shares if share.row in counts}
    for count in sorted(stated):
        # Any round percentage is a share of a round count, which would show nothing.
        if count > 5 and 1000 % count:
            yield dict.fromkeys(shares, count)


def _test(counts: dict[TableNumber, float], whole: int) -> Iterator[Observation]:
    nearest = {share: round(share.value * count / whole) for share, count in counts.items()}
    odd = [
        share
        for share, count in counts.items()
        if abs(whole * nearest[share] / count - share.value) > share.number.step
    ]
    others = {share.value: share for share in counts if share not in odd and 0 < share.value < whole}
    chance = math.prod(min(1, 2 * share.number.step * counts[share] / whole) for share in others.values())
    if len(odd) > 1 or len(others) < _FEWEST_OTHERS or chance > _CHANCE:
        return
    convention = f"Column “{next(iter(counts)).column.label}” holds shares of whole numbers of items."
    yield from (Held("granularity", (share,), convention) for share in counts if share not in odd)
    for share in odd:
        items, count = nearest[share], counts[share]
        result = whole * items / count
        values = {"items": exact_number(items), "count": exact_number(count)}
        yield AuditFinding(
            "query",
            "granularity",
            share.number.text,
            f"“{share.label}” is {share.number.text}, which no whole number out of {count:g} gives: the nearest is "
            f"{items}, or {rounding.written_like(result, share.number)}. A mean of several runs would explain it.",
            f"The {share.number.text} of “{share.label}” is a share of {count:g} items",
            Calculation(f"{whole} * items / count", dict(values), share.number, result, tuple(values)),
            (share,),
            convention=convention,
        )
