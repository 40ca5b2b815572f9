"""The verdict under each reading of what a claim leaves open: the kind of spread, the scale, and the runs."""

from bisect import bisect_left
from collections.abc import Callable
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from claimtest.builtins.table.arguments import TableArguments
from claimtest.builtins.table.cells import CellNumber
from claimtest.builtins.table.sums import Interpretation
from claimtest.model.setup import MAX_SEEDS
from claimtest.model.verdicts import DECISIVE, Verdict

# The numbers of runs that are tried. Between two that differ in verdict, the change is searched for.
_RUNS = (2, 3, 4, 5, 6, 8, 12, 20, 50, 200, 1000, MAX_SEEDS)
_SPREADS = {"sd": "a standard deviation", "se": "a standard error", "ci95": "a 95% interval"}


class Unknowns(NamedTuple):
    """The values that `spread` and `scale` could have, the most cautious first. `runs` is None if unknown."""

    spreads: tuple[str, ...]
    scales: tuple[str, ...]
    runs: int | None
    items: int
    # Two printed ends, in a claim without `spread`, could also be quartiles or the least and the most.
    has_unnamed_ends: bool = False

    @property
    def most_cautious(self) -> Interpretation:
        return Interpretation(self.spreads[0], self.runs or _RUNS[0], self.scales[0], self.items)

    @property
    def any(self) -> bool:
        return bool(self.spreads[1:] or self.scales[1:] or self.runs is None or self.has_unnamed_ends)


def unknowns_of(cells: list[CellNumber], given: TableArguments) -> Unknowns:
    """Only what these cells need is unknown: bare numbers need no `runs`, for instance."""
    spreads = [cell.spread for cell in cells if cell.spread]
    has_ends = any(spread.has_ends for spread in spreads)
    kinds = ("ci95",) if has_ends else ("se", "sd", "ci95")
    is_unscaled = any(cell.noise == "item" and not cell.percent for cell in cells)
    return Unknowns(
        spreads=((given.spread,) if given.spread else kinds) if spreads else ("sd",),
        scales=("percent", "share") if is_unscaled and not given.scale else (given.scale or "percent",),
        runs=given.runs if spreads else _RUNS[0],
        items=given.items or 0,
        has_unnamed_ends=has_ends and not given.spread,
    )


class RunRange(NamedTuple):
    """A verdict that holds from `first` to `last` runs."""

    first: int
    last: int
    verdict: Verdict


# By the keys that choose a reading, as a claim spells them.
Outcomes = dict[str, list[RunRange]]


def outcomes(unknowns: Unknowns, verdict: Callable[[Interpretation], Verdict]) -> Outcomes:
    found = {}
    for spread in sorted(unknowns.spreads, key=list(_SPREADS).index):
        for scale in unknowns.scales:
            keys = [f"`spread: {spread}`"] if unknowns.spreads[1:] or unknowns.has_unnamed_ends else []
            keys += [f"`scale: {scale}`"] if unknowns.scales[1:] else []
            read_as = Interpretation(spread, 0, scale, unknowns.items)
            found[" and ".join(keys)] = _by_runs(
                verdict, read_as, (unknowns.runs,) if unknowns.runs else _RUNS
            )
    return found


def _by_runs(
    verdict: Callable[[Interpretation], Verdict], read_as: Interpretation, tried: tuple[int, ...]
) -> list[RunRange]:
    @cache
    def at(runs: int) -> Verdict:
        return verdict(read_as._replace(runs=runs))

    def differs(runs: int) -> bool:
        return at(runs) != at(starts[-1])

    starts = [tried[0]]
    for few, many in pairwise(tried):
        while differs(many):
            after = max(few, starts[-1]) + 1
            starts.append(bisect_left(range(many + 1), True, lo=after, key=differs))
    ends = [start - 1 for start in starts[1:]] + [tried[-1]]
    return [RunRange(first, last, at(first)) for first, last in zip(starts, ends, strict=True)]


def verdicts_in(found: Outcomes) -> set[Verdict]:
    return {stretch.verdict for stretches in found.values() for stretch in stretches}


def agreement(unknowns: Unknowns) -> str:
    """For a verdict that every reading gives."""
    cases = {
        "for any number of runs from 2": unknowns.runs is None,
        "whether the spread is a standard deviation, a standard error or a 95% interval": unknowns.spreads[
            1:
        ],
        "whether the numbers are shares or percentages": unknowns.scales[1:],
    }
    listed = ", and ".join(case for case, applies in cases.items() if applies)
    return f"The verdict is the same {listed}." if listed else ""


def disagreement(unknowns: Unknowns, found: Outcomes) -> str:
    """What the verdict depends on, what it is in each case, and the keys that would choose."""
    by_words: dict[str, list[str]] = {}
    for keys, stretches in found.items():
        by_words.setdefault(_in_words(stretches, unknowns), []).append(keys)
    is_by_reading = len(by_words) > 1 or unknowns.has_unnamed_ends
    open_keys = {
        "`spread`": is_by_reading and (unknowns.spreads[1:] or unknowns.has_unnamed_ends),
        "`scale` (whether these are shares or percentages)": is_by_reading and unknowns.scales[1:],
        "`runs`": any(stretches[1:] for stretches in found.values()),
    }
    missing = " and ".join(key for key, matters in open_keys.items() if matters)
    cases = [
        f"with {' or '.join(keys)} it is {words}" if is_by_reading else f"it is {words}"
        for words, keys in by_words.items()
    ]
    if unknowns.has_unnamed_ends:
        cases.append("but the two printed ends need not be a 95% interval")
    return f"The verdict depends on {missing}, which the claim does not give: {'; '.join(cases)}."


def _in_words(stretches: list[RunRange], unknowns: Unknowns) -> str:
    if not stretches[1:]:
        return stretches[0].verdict + (" for any number of runs" if unknowns.runs is None else "")
    return " and ".join(f"{s.verdict} only for {_runs(s)}" for s in stretches if s.verdict in DECISIVE)


def _runs(stretch: RunRange) -> str:
    if stretch.last == _RUNS[-1]:
        return f"{stretch.first:,} runs or more"
    return (
        f"{stretch.first:,} to {stretch.last:,} runs"
        if stretch.last > stretch.first
        else f"{stretch.last:,} runs"
    )


def shown_reading(unknowns: Unknowns) -> str:
    """A note on the reading that the shown intervals belong to."""
    cases = {
        "2 runs": unknowns.runs is None,
        f"{_SPREADS[unknowns.spreads[0]]} as the spread": unknowns.spreads[1:] or unknowns.has_unnamed_ends,
        "percentages": unknowns.scales[1:],
    }
    listed = " and ".join(case for case, applies in cases.items() if applies)
    return f"The intervals are those of the most cautious reading, with {listed}."
