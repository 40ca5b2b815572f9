"""`bold`: a marked number that is beaten, under the reading that explains the table's other marks."""

import re
from collections.abc import Iterator

from claimtest.audit.emphasis import DIRECTIONS, BoldReading, Contest, readings_of_bold
from claimtest.audit.findings import AuditFinding, CellOrder, Held, Observation, PaperNumbers
from claimtest.audit.grids import NumberGrid, TableNumber
from claimtest.audit.rounding import agree
from claimtest.audit.vocabulary import REFERENCE

_MENTIONS_BOLD = re.compile(r"(?i)[^.;]*\bbold[^.;]*")
_MEANS_BEST = re.compile(r"(?i)\b(?:best|better|highest|lowest|top|winn\w+|max\w*|min\w*)\b")
_QUALIFIED = re.compile(r"(?i)\b(?:signific\w+|within|among\w*|exclud\w+|except|without|second|compar\w+)\b")
# A reading whose log-likelihood is this near to the best one's is a rival to it.
_RIVAL = 2.0


def detect(paper: PaperNumbers) -> Iterator[Observation]:
    for grid in paper.grids:
        if not (reading := settled_reading(grid)):
            continue
        won = [contest for contest in reading.contests if contest.won]
        convention = f"Bold marks the best of {reading.words}"
        for contest in won:
            yield Held("bold", tuple(contest.numbers), f"{convention}.")
        convention += f": that fits {len(won)} of {len(reading.contests)} comparisons."
        for contest in reading.contests:
            if not contest.won:
                yield from _exception(grid, reading, contest, convention)


def settled_reading(grid: NumberGrid) -> BoldReading | None:
    """The likeliest reading, if it explains most of the bold and the caption gives bold no other meaning."""
    said = _MENTIONS_BOLD.search(grid.table.caption)
    if (said and not _MEANS_BEST.search(grid.table.caption)) or not (readings := readings_of_bold(grid)):
        return None
    won = sum(contest.won for contest in readings[0].contests)
    return readings[0] if won >= max(2, 2 * (len(readings[0].contests) - won)) else None


def _exception(
    grid: NumberGrid, reading: BoldReading, contest: Contest, convention: str
) -> Iterator[AuditFinding]:
    direction = contest.direction or _nearest_direction(contest)
    merit = DIRECTIONS[direction]
    marked = max(contest.bold, key=lambda number: merit(number.value))
    better = [number for number in contest.numbers if merit(number.value) > merit(marked.value)]
    better.sort(key=lambda number: -merit(number.value))
    rivals = [rival for rival in better if rival.unit == marked.unit and not agree(rival.number, marked.number)]
    if not rivals:
        return
    doubt = _doubt(grid, reading, contest, marked, rivals)
    rival = rivals[0]
    side = "higher" if rival.value > marked.value else "lower"
    yield AuditFinding(
        "query" if doubt else "mismatch",
        "bold",
        marked.number.text,
        f"“{marked.label}” is bold at {marked.number.text}, and “{rival.label}” is {side} at "
        f"{rival.number.text} and is not bold. {doubt}".strip(),
        f"The bold {marked.number.text} of “{marked.label}” is the {direction} of those it is compared with",
        CellOrder(marked, rival) if side == "higher" else CellOrder(rival, marked),
        (marked, rival),
        convention=convention,
    )


def _nearest_direction(contest: Contest) -> str:
    """The direction in which fewer numbers beat the bold one."""
    bold = contest.bold[0].value
    above = sum(number.value > bold for number in contest.numbers)
    return "highest" if above <= sum(number.value < bold for number in contest.numbers) else "lowest"


def _doubt(
    grid: NumberGrid, reading: BoldReading, contest: Contest, marked: TableNumber, rivals: list[TableNumber]
) -> str:
    """Why the bold may be meant as it stands, or nothing."""
    way = reading.grid
    said = _MENTIONS_BOLD.search(grid.table.caption)
    lines_with_bold = {line for (line, _), number in way.numbers.items() if number.bold}
    rival_lines = [rival.column if way.turned else rival.row for rival in rivals]
    own_line = way.other_way.by_field[marked.column if way.turned else marked.row].values()
    won = sum(contest.won for contest in reading.contests)
    doubts = {
        "The bold may mark the whole method.": not said
        and all(number.bold for number in own_line if number.column.slot >= 0),
        "The other may be shown only for reference.": all(
            line not in lines_with_bold and bool(REFERENCE.search(f"{line.group} {line.label}") or rival.printed.marks)
            for line, rival in zip(rival_lines, rivals, strict=True)
        ),
        "The caption may allow for it.": bool(said and _QUALIFIED.search(said[0])),
        "Another reading of the bold would explain it.": any(
            _explains(other, marked)
            for other in readings_of_bold(grid)[1:]
            if other.log_likelihood > reading.log_likelihood - _RIVAL
        ),
        "There are few other marks to learn from.": won < max(3, 4 * (len(reading.contests) - won)),
    }
    return next((words for words, applies in doubts.items() if applies), "")


def _explains(reading: BoldReading, marked: TableNumber) -> bool:
    return all(contest.won for contest in reading.contests if marked in contest.numbers)
