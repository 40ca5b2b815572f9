"""The statistics of printed means: Welch's interval, for all numbers that round to the printed ones."""

from dataclasses import dataclass
from typing import NamedTuple

from claimtest.judge.deciding import verdict_on
from claimtest.judge.intervals import Bounds, Moments, SumOfMeans
from claimtest.judge.methods.mean import Mean
from claimtest.judge.quantities import Quantity
from claimtest.model.rules import Expr, Metric, Rule, RuleError, linear, metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Verdict
from claimtest.plugins import Sample


class PrintedMean(NamedTuple):
    """`rounding` and `sd_rounding` are the most that rounding can have moved the mean and the spread."""

    mean: float
    sd: float
    n: int
    rounding: float
    sd_rounding: float
    percent: bool = False


@dataclass(kw_only=True)
class PrintedMeans(Sample):
    cells: dict[Metric, PrintedMean]


class _RoundedSum(NamedTuple):
    """The report shows the interval of the numbers as printed. The verdict takes `widest`, and adds `slack`."""

    as_printed: SumOfMeans
    widest: SumOfMeans
    slack: float

    @property
    def estimate(self) -> float:
        return self.as_printed.estimate

    def interval(self, alpha: float, growth: float = 1.0) -> Bounds:
        return self.as_printed.interval(alpha, growth)


class MeanOfPrinted(Mean):
    if_all_equal = "ask the authors for the single runs, or for more digits"

    def validate_expression(self, expr: Expr) -> None:
        terms = list(linear(expr)[0])
        if odd := [term for term in terms if not isinstance(term, Metric)]:
            raise RuleError(f"a mean and a spread say nothing about `{odd[0]}`; write a linear form")
        if len({metric.arm for metric in metrics(*terms)}) < len(terms):
            raise RuleError(
                "mixes two metrics of one arm, and a printed table does not say how they covary; for two methods, "
                "write `ours: {accuracy: {mean: …}}` and `ours.accuracy > base.accuracy`"
            )

    def measure(self, expr: Expr, rule: Rule | None, position: int, sample: Sample, setup: Setup) -> Quantity:
        assert isinstance(sample, PrintedMeans)
        terms, offset = linear(expr)
        parts = [(terms[metric], sample.cells[metric]) for metric in metrics(*terms)]
        as_printed = [
            Moments(w * cell.mean, abs(w) * (cell.sd or cell.sd_rounding), cell.n) for w, cell in parts
        ]
        widest = [Moments(w * cell.mean, abs(w) * (cell.sd + cell.sd_rounding), cell.n) for w, cell in parts]
        slack = sum(abs(weight) * cell.rounding for weight, cell in parts)
        estimator = _RoundedSum(SumOfMeans(as_printed, offset), SumOfMeans(widest, offset), slack)
        return Quantity(
            estimator, [cell.n for _, cell in parts], constant=not any(cell.sd for _, cell in parts)
        )

    def verdict(self, rule: Rule, quantity: Quantity, alpha: float, rules: int, growth: float) -> Verdict:
        rounded = quantity.estimator
        assert isinstance(rounded, _RoundedSum)
        bounds = [rounded.widest.interval(level, growth) for level in (alpha, alpha / rules)]
        return verdict_on(rule, *((low - rounded.slack, high + rounded.slack) for low, high in bounds))

    def notes(self, rule: Rule, quantity: Quantity, sample: Sample, setup: Setup) -> list[str]:
        assert isinstance(sample, PrintedMeans)
        return [
            f"`{metric}` has a printed spread of zero, so its runs may not be independent. If its `n` counts "
            "test items and not runs, this verdict does not apply."
            for metric in metrics(rule.quantity)
            if not sample.cells[metric].sd
        ]

    def unit(self, setup: Setup) -> str:
        return "run"

    def ranges_over(self, setup: Setup, sample: Sample, n: int) -> str:
        return "the runs behind the printed table, taken as independent and normal; not other test items"
