"""A weighted sum of cells: its estimate, its interval, and the wider one that allows for rounding."""

import math
from typing import NamedTuple

from claimtest.builtins.table.cells import CellNumber, exact
from claimtest.judge.deciding import verdict_on
from claimtest.judge.intervals import UNBOUNDED, Bounds, clopper_pearson, t_quantile
from claimtest.judge.printed_means import PrintedMean, RoundedSum, rounded_sum
from claimtest.model.rules import Rule
from claimtest.model.verdicts import Verdict

Terms = list[tuple[float, CellNumber]]
# How far noise may reach below and above an estimate.
Margins = tuple[float, float]

# An interval that was made as 1.96 standard errors, and not with Student's t.
NORMAL_INTERVAL = "normal interval"


class Interpretation(NamedTuple):
    """One value for each thing that a table may leave open. `scale` is for accuracies with no percent sign."""

    spread: str
    runs: int
    scale: str
    items: int

    def sd_per_spread(self) -> float:
        errors = {"sd": math.sqrt(self.runs), "se": 1.0, NORMAL_INTERVAL: 1.96}.get(self.spread)
        return math.sqrt(self.runs) / (errors or t_quantile(self.runs - 1, 0.025))


class _RunNoise(NamedTuple):
    """Of means over runs. An interval with two ends has a spread of its own on each side."""

    below: RoundedSum
    above: RoundedSum

    @classmethod
    def of(cls, terms: Terms, read_as: Interpretation) -> "_RunNoise":
        factor, sides = read_as.sd_per_spread(), []
        for sign in (1, -1):
            parts = []
            for weight, cell in terms:
                assert cell.spread
                reach = cell.spread.below if sign * weight > 0 else cell.spread.above
                mean = PrintedMean(0.0, reach * factor, read_as.runs, 0.0, cell.spread.rounding * factor)
                parts.append((weight, mean))
            sides.append(rounded_sum(parts))
        return cls(*sides)

    def margins(self, alpha: float, growth: float, *, widest: bool) -> Margins:
        below, above = (side.widest if widest else side.as_printed for side in self)
        return -below.interval(alpha, growth)[0], above.interval(alpha, growth)[1]


class _ItemNoise(NamedTuple):
    """Of one accuracy: Clopper and Pearson's exact interval. `whole` is what a perfect score prints as."""

    weight: float
    cell: CellNumber
    items: int
    whole: int

    @property
    def one_item(self) -> float:
        return abs(self.weight) * self.whole / self.items

    def margins(self, alpha: float, growth: float, *, widest: bool) -> Margins:
        count, slack = self.items * growth, self.cell.rounding if widest else 0
        least = max(float(self.cell.value - slack) / self.whole, 0.0)
        most = min(float(self.cell.value + slack) / self.whole, 1.0)
        below = least - clopper_pearson(least * count, (1 - least) * count, alpha)[0]
        above = clopper_pearson(most * count, (1 - most) * count, alpha)[1] - most
        size = abs(self.weight) * self.whole
        return (size * below, size * above) if self.weight > 0 else (size * above, size * below)


class CellSum(NamedTuple):
    """`printed` is all that the sum could be before rounding. Noise reaches out from its ends.

    The two sides of a difference count as independent, and their margins are added in squares. Cells that are
    `summed` may be two metrics of the same runs, so they share the error rate, which holds however they covary.
    """

    estimate: float
    printed: Bounds
    noises: list[_RunNoise | _ItemNoise]
    summed: bool

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        if not self.noises:
            return UNBOUNDED
        below, above = self._margins(alpha, growth, widest=False)
        return self.estimate - below, self.estimate + above

    def widest(self, alpha: float, growth: float = 1.0) -> Bounds:
        below, above = self._margins(alpha, growth, widest=True)
        return self.printed[0] - below, self.printed[1] + above

    def verdict(self, rule: Rule, alpha: float, rules: int, growth: float = 1.0) -> Verdict:
        bounds = self.widest(alpha, growth)
        return verdict_on(rule, bounds, self.widest(alpha / rules, growth) if rules > 1 else bounds)

    def _margins(self, alpha: float, growth: float, *, widest: bool) -> Margins:
        each = alpha / len(self.noises) if self.summed else alpha
        margins = [noise.margins(each, growth, widest=widest) for noise in self.noises]
        below, above = ([margin[side] for margin in margins] for side in (0, 1))
        if self.summed or len(margins) < 2:
            return sum(below), sum(above)
        # Near 0% and 100% an accuracy is skewed, and squares alone fall short by up to half an item.
        skew = max(noise.one_item for noise in self.noises if isinstance(noise, _ItemNoise)) / (2 * growth)
        return math.hypot(*below) + skew, math.hypot(*above) + skew


def cell_sum(terms: Terms, offset: float, read_as: Interpretation) -> CellSum:
    signs = [weight > 0 for weight, cell in terms if cell.noise]
    summed = len(set(signs)) < len(signs)
    means = [(weight, cell) for weight, cell in terms if cell.noise == "run"]
    groups = [[term] for term in means] if summed else [means]
    noises: list[_RunNoise | _ItemNoise] = [_RunNoise.of(group, read_as) for group in groups if group]
    noises += [
        _ItemNoise(weight, cell, read_as.items, 100 if cell.percent or read_as.scale == "percent" else 1)
        for weight, cell in terms
        if cell.noise == "item"
    ]
    estimate = exact(offset) + sum(exact(weight) * cell.value for weight, cell in terms)
    return CellSum(float(estimate), (_end(terms, offset, -1), _end(terms, offset, 1)), noises, summed)


def _end(terms: Terms, offset: float, side: int) -> float:
    """The least (`side` -1) or the most (1) that the sum could be. `<0.01` is a bound, and so is not rounded."""
    total, is_reached = exact(offset), True
    for weight, cell in terms:
        direction = side if weight > 0 else -side
        if not cell.qualifier:
            total += exact(weight) * (cell.value + direction * cell.rounding)
        elif cell.qualifier in (("<", "≤") if direction > 0 else (">", "≥")):
            total += exact(weight) * cell.value
            is_reached &= cell.qualifier in ("≤", "≥")
        else:
            return side * math.inf
    return float(total) if is_reached else math.nextafter(float(total), -side * math.inf)
