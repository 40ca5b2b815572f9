"""`bold`: a marked number that is beaten, under the reading that explains the table's other marks."""

import re
from collections.abc import Iterator

from claimtest.audit.contests import DIRECTIONS, Contest
from claimtest.audit.emphasis import BoldReading, readings_of_bold
from claimtest.audit.findings import AuditFinding, CellOrder, Held, Observation, PaperNumbers
from claimtest.audit.grids import GridHeading, NumberGrid, TableNumber
from claimtest.audit.rounding import agree
from claimtest.audit.vocabulary import REFERENCE, SUMMARY

_MENTIONS_BOLD = re.compile(r"(?i)[^.;]*\b(?:bold|highlight)[^.;]*")
_MEANS_BEST = re.compile(r"(?i)\b(?:best|better|highest|lowest|top|winn\w+|max\w*|min\w*)\b")
_QUALIFIED = re.compile(r"(?i)\b(?:signific\w+|within|among\w*|exclud\w+|except|without|second|compar\w+)\b")
_CEILING = re.compile(r"(?i)human|oracle|upper.bound")
# A reading whose log-likelihood is this near to the best one's is a rival to it.
_RIVAL = 2.0
_WORTH_A_QUERY = 5.0


def detect(paper: PaperNumbers) -> Iterator[Observation]:
    for grid in paper.grids:
        settled = settled_reading(grid)
        if settled:
            convention = f"Bold marks the best of {settled.words}."
            yield from (Held("bold", tuple(c.numbers), convention) for c in settled.contests if c.won)
        if reading := settled if settled and settled.lost else _with_one_exception(grid):
            for contest in reading.lost:
                yield from _exception(grid, reading, contest)


def settled_reading(grid: NumberGrid) -> BoldReading | None:
    """The likeliest reading, if it explains most of the bold."""
    best = next(iter(_readings(grid)), None)
    return best if best and len(best.contests) - len(best.lost) >= max(2, 2 * len(best.lost)) else None


def _readings(grid: NumberGrid) -> list[BoldReading]:
    """None at all, if the caption gives bold another meaning than the best."""
    caption = grid.table.caption
    return (
        [] if _MENTIONS_BOLD.search(caption) and not _MEANS_BEST.search(caption) else readings_of_bold(grid)
    )


def _with_one_exception(grid: NumberGrid) -> BoldReading | None:
    """A likely reading that fails once, unless one that never fails is both likelier and as plain."""
    readings = _readings(grid)
    for reading in readings:
        if len(reading.contests) < 2 or reading.log_likelihood < readings[0].log_likelihood - _WORTH_A_QUERY:
            continue
        if (
            reading.is_plain
            and len(reading.lost) == 1
            and (len(reading.contests) > 2 or len(reading.lost[0].bold) == 1)
        ):
            return reading
        if reading.is_plain and reading.is_complete and not reading.lost:
            break
    return None


def _exception(grid: NumberGrid, reading: BoldReading, contest: Contest) -> Iterator[AuditFinding]:
    direction = contest.direction
    merit = DIRECTIONS[direction]
    marked = max(contest.bold, key=lambda number: merit(number.value))
    better = [number for number in contest.numbers if merit(number.value) > merit(marked.value)]
    better.sort(key=lambda number: -merit(number.value))
    rivals = [
        rival for rival in better if rival.unit == marked.unit and not agree(rival.number, marked.number)
    ]
    # A line of totals or gains is bold to set it off, and does not compete with the lines that it is made from.
    rivals = [rival for rival in rivals if not SUMMARY.fullmatch(_line(reading, rival).leaf)]
    rivals = [rival for rival in rivals if not _CEILING.match(_line(reading, rival).leaf)]
    if not rivals or SUMMARY.fullmatch(_line(reading, marked).leaf):
        return
    # A method that is bold throughout, and wins here if the direction is the other one, is no exception.
    if not contest.certain and _is_bold_throughout(reading, marked):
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
        convention=f"Bold marks the best of {reading.words}: that fits "
        f"{len(reading.contests) - len(reading.lost)} of {len(reading.contests)} comparisons.",
    )


def _doubt(
    grid: NumberGrid, reading: BoldReading, contest: Contest, marked: TableNumber, rivals: list[TableNumber]
) -> str:
    """Why the bold may be meant as it stands, or nothing."""
    said = _MENTIONS_BOLD.search(grid.table.caption)
    won = sum(other.won and len(other.bold) < len(other.numbers) for other in reading.contests)
    doubts = {
        "The bold may mark the whole method.": not said and _is_bold_throughout(reading, marked),
        "The other may be shown only for reference.": all(
            _may_not_compete(reading, rival, marked, explained=bool(said)) for rival in rivals
        ),
        "The caption may allow for it.": bool(
            said and (_QUALIFIED.search(said[0]) or not _MEANS_BEST.search(said[0]))
        ),
        "They differ only in the last digit, and the caption does not explain the bold.": not said
        and abs(rivals[0].value - marked.value) < 1.5 * marked.number.step,
        "The bold may be for another number in the cell.": sum(value.bold for value in marked.cell.values)
        > 1,
        "The table's layout does not show this grouping.": not reading.is_plain,
        "So little is bold that it may mark something else.": not said and not reading.is_complete,
        "The other direction may be the better one here.": not contest.certain,
        "Another reading of the bold would explain it.": any(
            _explains(other, marked)
            for other in readings_of_bold(grid)
            if other.log_likelihood > reading.log_likelihood - _RIVAL
        ),
        "There are few other marks to learn from.": won < max(3 if said else 5, 4 * len(reading.lost) - 1),
    }
    return next((words for words, applies in doubts.items() if applies), "")


def _may_not_compete(
    reading: BoldReading, rival: TableNumber, marked: TableNumber, *, explained: bool
) -> bool:
    """A line without bold that is named, styled or set apart like a reference. `explained` is about the caption."""
    line, grid = _line(reading, rival), reading.grid
    with_bold = {other for (other, _), number in grid.numbers.items() if number.bold}
    printed, own = rival.printed, _line(reading, marked)
    styled = printed.marks or printed.italic or printed.colour or any(mark in line.label for mark in "*†‡")
    set_apart = not explained and all(other.block != line.block for other in with_bold)
    sparse = 2 * len(grid.other_way.by_field[line]) <= len(grid.other_way.by_field[own])
    # Where equal winners are all made bold, a line that ties with them and is not does not compete.
    passed_over = any(
        len(contest.bold) > 1 and number.value == contest.bold[0].value
        for contest in reading.contests
        for number in contest.numbers
        if _line(reading, number) is line
    )
    named = REFERENCE.search(f"{line.group} {line.label}")
    return line not in with_bold and bool(named or styled or set_apart or sparse or passed_over)


def _is_bold_throughout(reading: BoldReading, marked: TableNumber) -> bool:
    line = reading.grid.other_way.by_field[_line(reading, marked)]
    return all(number.bold for number in line.values() if number.column.slot >= 0)


def _line(reading: BoldReading, number: TableNumber) -> GridHeading:
    return number.column if reading.grid.turned else number.row


def _explains(reading: BoldReading, marked: TableNumber) -> bool:
    return all(contest.won for contest in reading.contests if marked in contest.numbers)
