"""Learn what bold means in a table: the best of which cells, and in which direction.

Each reading splits the table into contests, such as its columns, or the rows of a block within each column.
Readings are compared by how likely each makes the pattern of bold that is printed.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from claimtest.audit.grids import GridHeading, NumberGrid, TableNumber
from claimtest.audit.vocabulary import metric_in, words_of

# How often a contest has one bold winner, several (ties within noise), or a bold number that is beaten.
_ONE_WINNER, _SEVERAL_WINNERS, _BEATEN = 0.85, 0.13, 0.02
# What a reading must gain, in natural logarithms, to be preferred to a plainer one.
_COST_OF_SPLITTING, _COST_OF_COUNTING_OFF, _COST_OF_LEAVING_OUT = 0.5, 2.5, 2.0

DIRECTIONS: dict[str, Callable[[float], float]] = {
    "highest": lambda value: value,
    "lowest": lambda value: -value,
    "nearest to zero": lambda value: -abs(value),
    "furthest from zero": abs,
}


class Contest(NamedTuple):
    """Numbers that compete for the bold. `direction` is empty if the bold fits none and nothing else tells."""

    numbers: list[TableNumber]
    direction: str
    won: bool

    @property
    def bold(self) -> list[TableNumber]:
        return [number for number in self.numbers if number.bold]


class BoldReading(NamedTuple):
    words: str
    contests: list[Contest]
    log_likelihood: float
    grid: NumberGrid


@lru_cache(maxsize=64)
def readings_of_bold(table: NumberGrid) -> list[BoldReading]:
    """The readings that explain the bold better than chance does, the best first."""
    numbers = [number for number in table.numbers.values() if number.column.slot >= 0]
    bold = sum(number.bold for number in numbers)
    if not 1 < bold < len(numbers):
        return []
    readings = []
    for grid in table.both_ways():
        for words, cost, groups in _groupings(grid):
            reading = _read(grid, words, cost, groups)
            readings.append(reading)
            if apart := _never_competing(reading):
                labels = ", ".join(f"“{line.label}”" for line in grid.lines if line in apart)
                rest = [[line for line in group if line not in apart] for group in groups]
                extra = _COST_OF_LEAVING_OUT * len(apart) ** 0.5
                readings.append(_read(grid, f"{words}, apart from {labels}", cost + extra, rest))
    by_chance = _log_chance_of_pattern(bold, len(numbers))
    return sorted((r for r in readings if r.log_likelihood > by_chance), key=lambda r: -r.log_likelihood)


def _groupings(grid: NumberGrid) -> Iterator[tuple[str, float, list[list[GridHeading]]]]:
    lines = [line for line in grid.lines if line.slot >= 0]
    each, kin = f"each {grid.field_word}", f"{grid.line_word}s"
    keys: list[tuple[str, float, Callable[[int, GridHeading], Hashable]]] = [
        (each, 0, lambda at, line: 0),
        (f"{each} within a block", _COST_OF_SPLITTING, lambda at, line: line.block),
        (f"{each} under one heading", _COST_OF_SPLITTING, lambda at, line: line.group),
    ]
    alike = f"{each}, among {kin} that share a label"
    for key in (
        lambda at, line: line.path[:1],
        lambda at, line: line.path[:-1],
        lambda at, line: line.path[1:],
        lambda at, line: words_of(line.leaf),
        lambda at, line: (line.block, words_of(line.leaf)),
        lambda at, line: (line.path[:1], words_of(line.leaf)),
        lambda at, line: words_of(line.leaf)[:1],
        lambda at, line: words_of(line.leaf)[-1:],
        lambda at, line: metric_in(line.label),
    ):
        keys.append((alike, _COST_OF_SPLITTING, key))
    for size in range(2, 7):
        if len(lines) > size and len(lines) % size == 0:
            runs, strides = _counting_off(size)
            keys.append((f"{each}, in runs of {size} {kin}", _COST_OF_COUNTING_OFF, runs))
            keys.append((f"{each}, among {kin} that are {size} apart", _COST_OF_COUNTING_OFF, strides))
    for cut in {line.block for line in lines if line.block > 0}:
        keys.append((f"{each}, on either side of a rule", _COST_OF_COUNTING_OFF, _cutting_at(cut)))
    seen = set()
    for words, cost, key in keys:
        groups = defaultdict(list)
        for at, line in enumerate(lines):
            groups[line.slot, key(at, line)].append(line)
        if (split := tuple(map(tuple, groups.values()))) not in seen and len(groups) < len(lines):
            seen.add(split)
            yield words, cost, list(groups.values())


def _counting_off(size: int) -> tuple[Callable[[int, GridHeading], int], ...]:
    return lambda at, line: at // size, lambda at, line: at % size


def _cutting_at(block: int) -> Callable[[int, GridHeading], bool]:
    return lambda at, line: line.block < block


def _read(grid: NumberGrid, words: str, cost: float, groups: list[list[GridHeading]]) -> BoldReading:
    families: dict[Hashable, list[list[TableNumber]]] = defaultdict(list)
    sets = marked = 0
    for field, column in grid.by_field.items():
        for group in groups if field.slot >= 0 else ():
            numbers = [column[line] for line in group if line in column]
            sets += bool(numbers)
            if any(number.bold for number in numbers):
                marked += 1
                families[_family(field, group)].append(numbers)
    total, contests = _log_chance_of_pattern(marked, sets) - cost, []
    for family in families.values():
        log_likelihood, judged = _read_family(family)
        total += log_likelihood
        contests += [contest for contest in judged if len(contest.numbers) > 1]
    return BoldReading(words, contests, total, grid)


def _family(field: GridHeading, group: list[GridHeading]) -> Hashable:
    """Contests of one family measure the same thing, and so probably share a direction."""
    shared = {(metric_in(line.label), line.better) for line in group}
    return metric_in(field.label), field.better, field.slot, shared.pop() if len(shared) == 1 else None


def _read_family(family: list[list[TableNumber]]) -> tuple[float, list[Contest]]:
    """Give all contests one direction if that is likelier than a direction for each."""
    first = family[0][0]
    arrow = {"higher": "highest", "lower": "lowest"}.get(first.column.better or first.row.better)
    signed = any(number.value < 0 for numbers in family for number in numbers)
    directions = list(DIRECTIONS)[: 4 if signed else 2]
    scores = [{direction: _judge(numbers, direction) for direction in directions} for numbers in family]
    common = max(directions, key=lambda way: (sum(score[way][0] for score in scores), way == arrow))
    together = sum(score[common][0] for score in scores) - (0 if common == arrow else math.log(2))
    own = [max(directions, key=lambda way: (score[way][0], way == common)) for score in scores]
    apart = sum(score[way][0] - math.log(2) for score, way in zip(scores, own, strict=True))
    contests = []
    for numbers, score, way in zip(family, scores, own, strict=True):
        others = [other for other in family if other is not numbers]
        agreeing = [other for other, its in zip(family, scores, strict=True) if its[common][1]]
        agreeing = [other for other in agreeing if other is not numbers]
        known = together >= apart - 1 and _shares_direction(numbers, agreeing, len(others))
        if known or common == arrow:
            contests.append(Contest(numbers, common, score[common][1]))
        else:
            contests.append(Contest(numbers, way if score[way][1] else "", score[way][1]))
    return max(together, apart), contests


def _shares_direction(numbers: list[TableNumber], agreeing: list[list[TableNumber]], others: int) -> bool:
    """Whether a contest must have the direction of the others: they agree, and it is plainly of their kind."""
    if len(agreeing) < max(2, 0.8 * others):
        return False
    if metric_in(numbers[0].label):
        return True
    # A cost among scores has no word that tells, but its numbers lie elsewhere or run the other way.
    values = [number.value for other in agreeing for number in other]
    return len(agreeing) > 2 and all(min(values) <= number.value <= max(values) for number in numbers[:2])


def _judge(numbers: list[TableNumber], direction: str) -> tuple[float, bool]:
    """The log-likelihood of a contest's bold, and whether its best number is bold."""
    merit = DIRECTIONS[direction]
    bold = [merit(number.value) for number in numbers if number.bold]
    plain = [merit(number.value) for number in numbers if not number.bold]
    ways = math.comb(len(numbers), len(bold))
    if len(numbers) == 1:
        return math.log(_SEVERAL_WINNERS), True
    if not plain or min(bold) >= max(plain):
        return math.log(_ONE_WINNER if len(set(bold)) == 1 else _SEVERAL_WINNERS / len(bold)), True
    return math.log(_BEATEN) - math.log(ways) / 2, max(bold) >= max(plain)


def _never_competing(reading: BoldReading) -> set[GridHeading]:
    """Lines without any bold that beat the bold more than once, as an oracle or a human's score does."""
    grid, wins = reading.grid, Counter[GridHeading]()
    marked = {line for (line, _), number in grid.numbers.items() if number.bold}
    lost = [contest for contest in reading.contests if not contest.won]
    for direction in ("highest", "lowest"):
        merit, beating = DIRECTIONS[direction], Counter[GridHeading]()
        for contest in lost:
            best = max(merit(number.value) for number in contest.bold)
            beating.update(n.column if grid.turned else n.row for n in contest.numbers if merit(n.value) > best)
        if beating and (not wins or beating.total() < wins.total()):
            wins = beating
    return {line for line, count in wins.items() if count > 1 and line not in marked}


def _log_chance_of_pattern(marked: int, count: int) -> float:
    """The chance of one choice of `marked` out of `count`, if every share is as likely as any other."""
    return math.lgamma(marked + 1) + math.lgamma(count - marked + 1) - math.lgamma(count + 2)
