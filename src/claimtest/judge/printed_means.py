"""The statistics of printed means: Welch's interval, for all numbers that round to the printed ones."""

from typing import NamedTuple

from claimtest.judge.intervals import Bounds, Moments, SumOfMeans
from claimtest.model.rules import Expr, Metric, RuleError, linear

IF_NO_SPREAD = "ask the authors for the single runs, or for more digits"


class PrintedMean(NamedTuple):
    """`rounding` and `sd_rounding` are the most that rounding can have moved the mean and the spread."""

    mean: float
    sd: float
    n: int
    rounding: float
    sd_rounding: float
    percent: bool = False


class RoundedSum(NamedTuple):
    """The report shows the interval of the numbers as printed. The verdict takes `widest`, and adds `slack`."""

    as_printed: SumOfMeans
    widest: SumOfMeans
    slack: float

    @property
    def estimate(self) -> float:
        return self.as_printed.estimate

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        return self.as_printed.interval(alpha, growth)


def rounded_sum(parts: list[tuple[float, PrintedMean]], offset: float = 0.0) -> RoundedSum:
    """The sum of independent means, each with its weight."""
    as_printed = [Moments(w * cell.mean, abs(w) * (cell.sd or cell.sd_rounding), cell.n) for w, cell in parts]
    widest = [Moments(w * cell.mean, abs(w) * (cell.sd + cell.sd_rounding), cell.n) for w, cell in parts]
    slack = sum(abs(weight) * cell.rounding for weight, cell in parts)
    return RoundedSum(SumOfMeans(as_printed, offset), SumOfMeans(widest, offset), slack)


def require_linear(expr: Expr) -> None:
    if odd := [term for term in linear(expr)[0] if not isinstance(term, Metric)]:
        raise RuleError(f"a mean and a spread say nothing about `{odd[0]}`; write a linear form")


def zero_spread_note(metric: Metric, count_key: str) -> str:
    """`count_key` is the claim's key for the number of runs."""
    return (
        f"`{metric}` has a printed spread of zero, so its runs may not be independent. If its `{count_key}` "
        "counts test items and not runs, this verdict does not apply."
    )
