"""Numbers that compete for the bold: which way is best among them, and whether the bold one wins."""

import math
from collections.abc import Callable, Hashable
from operator import attrgetter
from statistics import median
from typing import NamedTuple

from claimtest.audit.grids import GridHeading, TableNumber
from claimtest.audit.vocabulary import metric_in, usual_direction

# How often a contest has one bold winner, several (ties within noise), or a bold number that is beaten.
_ONE_WINNER, _SEVERAL_WINNERS, _BEATEN = 0.85, 0.13, 0.02
# How often several bold numbers are no tie, as when the best three are marked.
_WINNERS_FAR_APART = 0.25
# How often the best is not what an arrow or a metric's name suggests, and contests of one family differ.
_AGAINST_THE_HINT, _MIXED_FAMILY = 0.03, 0.3

DIRECTIONS: dict[str, Callable[[float], float]] = {
    "highest": lambda value: value,
    "lowest": lambda value: -value,
    "nearest to zero": lambda value: -abs(value),
    "furthest from zero": abs,
}


class Contest(NamedTuple):
    """`certain` is false where the bold would win in the other direction, and little says which is meant."""

    numbers: list[TableNumber]
    direction: str
    won: bool
    certain: bool

    @property
    def bold(self) -> list[TableNumber]:
        return [number for number in self.numbers if number.bold]

    @property
    def is_clean(self) -> bool:
        merit = DIRECTIONS[self.direction]
        worst_bold = min(merit(number.value) for number in self.bold)
        return all(number.bold or merit(number.value) <= worst_bold for number in self.numbers)


class _Outcome(NamedTuple):
    log_likelihood: float
    won: bool


def family_of(field: GridHeading, group: list[GridHeading]) -> Hashable:
    """Contests of one family measure the same thing, and so probably share a direction."""
    shared = {(metric_in(line.label), line.better) for line in group}
    return metric_in(field.label), field.better, field.slot, shared.pop() if len(shared) == 1 else None


def judge_family(family: list[list[TableNumber]]) -> tuple[float, list[Contest]]:
    """The log-likelihood of the bold in a family's contests, and each of them with its direction."""
    signed = any(number.value < 0 for numbers in family for number in numbers)
    directions = list(DIRECTIONS)[: 4 if signed else 2]
    outcomes = [{direction: _judge(numbers, direction) for direction in directions} for numbers in family]
    hint = _hint(family[0])
    prior = {
        way: math.log(0.5 if not hint else 1 if way == hint else _AGAINST_THE_HINT) for way in directions
    }
    together = {
        way: prior[way] + sum(outcome[way].log_likelihood for outcome in outcomes) for way in directions
    }
    apart = sum(max(prior[way] + outcome[way].log_likelihood for way in directions) for outcome in outcomes)
    common = max(directions, key=together.__getitem__)
    # A contest that is won in every direction, as one of equal numbers is, says nothing about the direction.
    telling = [
        pair for pair in zip(family, outcomes, strict=True) if not all(o.won for o in pair[1].values())
    ]
    agreeing = [numbers for numbers, outcome in telling if outcome[common].won]
    contests = []
    for numbers, outcome in zip(family, outcomes, strict=True):
        winning = [way for way in directions if outcome[way].won]
        if len(family) == 1 and hint and not outcome[hint].won:
            contests.append(Contest(numbers, hint, False, not winning))
        elif outcome[common].won:
            contests.append(Contest(numbers, common, True, True))
        elif common == hint or (
            len(agreeing) == len(telling) - 1
            and (_is_alike(numbers, agreeing) or _has_the_same_leader(numbers, agreeing, common))
        ):
            shown_by_others = common == hint and len(agreeing) > 1 and _is_alike(numbers, agreeing)
            contests.append(Contest(numbers, common, False, not winning or shown_by_others))
        elif winning:
            contests.append(Contest(numbers, winning[0], True, False))
        else:
            contests.append(Contest(numbers, _nearer_end(numbers), False, True))
    return max(together[common], apart + math.log(_MIXED_FAMILY)), contests


def _hint(numbers: list[TableNumber]) -> str:
    """The direction that the headings suggest or, if they name no metric, the caption."""
    first = numbers[0]
    return headed_direction(numbers) or (
        "" if metric_in(first.label) else usual_direction(first.table.caption)
    )


def headed_direction(numbers: list[TableNumber]) -> str:
    """The direction that an arrow gives, or else the name of a metric in a heading that all numbers share."""
    first = numbers[0]
    if arrow := first.column.better or first.row.better:
        return "highest" if arrow == "higher" else "lowest"
    for labels in ([n.column.label for n in numbers], [n.row.label for n in numbers]):
        if len(ways := set(map(usual_direction, labels))) == 1 and "" not in ways:
            return ways.pop()
    return ""


def _is_alike(numbers: list[TableNumber], others: list[list[TableNumber]]) -> bool:
    """Whether a contest's numbers look like those of the others, as a cost among scores does not."""
    values = [abs(number.value) for other in others for number in other]
    steps = {number.number.step for other in others for number in other}
    middle = median(abs(number.value) for number in numbers)
    return bool(values) and min(values) / 2 <= middle <= 2 * max(values) and numbers[0].number.step in steps


def _has_the_same_leader(numbers: list[TableNumber], others: list[list[TableNumber]], direction: str) -> bool:
    """Whether the line that is bold in all other contests, two at least, would win this one in their direction."""
    leader = max(numbers, key=lambda number: DIRECTIONS[direction](number.value))
    line_of = attrgetter("column" if all(number.row is leader.row for number in numbers) else "row")
    return len(others) > 1 and all(
        any(number.bold and line_of(number) is line_of(leader) for number in other) for other in others
    )


def _nearer_end(numbers: list[TableNumber]) -> str:
    """The direction in which fewer numbers beat the bold one."""
    bold = next(number.value for number in numbers if number.bold)
    above = sum(number.value > bold for number in numbers)
    return "highest" if above <= sum(number.value < bold for number in numbers) else "lowest"


def _could_be_tied(numbers: list[TableNumber]) -> bool:
    bold = [number for number in numbers if number.bold]
    gap, width = (max(n.value for n in some) - min(n.value for n in some) for some in (bold, numbers))
    noise = math.hypot(*(number.spread.value for number in bold if number.spread))
    return gap <= max(noise, 0.1 * width, 1.5 * bold[0].number.step)


def _judge(numbers: list[TableNumber], direction: str) -> _Outcome:
    merit = DIRECTIONS[direction]
    bold = [merit(number.value) for number in numbers if number.bold]
    plain = [merit(number.value) for number in numbers if not number.bold]
    if len(numbers) == 1:
        return _Outcome(math.log(_SEVERAL_WINNERS), True)
    if not plain or min(bold) >= max(plain):
        chance = _ONE_WINNER if len(set(bold)) == 1 else _SEVERAL_WINNERS / len(bold)
        return _Outcome(math.log(chance if _could_be_tied(numbers) else chance * _WINNERS_FAR_APART), True)
    ways = math.comb(len(numbers), len(bold))
    return _Outcome(math.log(_BEATEN) - math.log(ways) / 2, max(bold) >= max(plain))
