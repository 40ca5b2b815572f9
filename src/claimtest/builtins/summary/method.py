"""The method of a `summary` claim."""

from dataclasses import dataclass

from claimtest.judge.deciding import verdict_on
from claimtest.judge.methods.mean import Mean
from claimtest.judge.printed_means import (
    IF_NO_SPREAD,
    PrintedMean,
    RoundedSum,
    require_linear,
    rounded_sum,
    zero_spread_note,
)
from claimtest.judge.quantities import Quantity
from claimtest.model.rules import Expr, Metric, Rule, RuleError, linear, metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Verdict
from claimtest.plugins import Sample


@dataclass(kw_only=True)
class PrintedMeans(Sample):
    cells: dict[Metric, PrintedMean]


class MeanOfPrinted(Mean):
    if_all_equal = IF_NO_SPREAD

    def validate_expression(self, expr: Expr) -> None:
        require_linear(expr)
        terms = list(linear(expr)[0])
        if len({metric.arm for metric in metrics(*terms)}) < len(terms):
            raise RuleError(
                "mixes two metrics of one arm, and a printed table does not say how they covary; for two methods, "
                "write `ours: {accuracy: {mean: …}}` and `ours.accuracy > base.accuracy`"
            )

    def measure(self, expr: Expr, rule: Rule | None, position: int, sample: Sample, setup: Setup) -> Quantity:
        assert isinstance(sample, PrintedMeans)
        terms, offset = linear(expr)
        parts = [(terms[metric], sample.cells[metric]) for metric in metrics(*terms)]
        constant = not any(cell.sd for _, cell in parts)
        return Quantity(rounded_sum(parts, offset), [cell.n for _, cell in parts], constant=constant)

    def verdict(self, rule: Rule, quantity: Quantity, alpha: float, rules: int, growth: float) -> Verdict:
        rounded = quantity.estimator
        assert isinstance(rounded, RoundedSum)
        bounds = [rounded.widest.interval(level, growth) for level in (alpha, alpha / rules)]
        return verdict_on(rule, *((low - rounded.slack, high + rounded.slack) for low, high in bounds))

    def notes(self, rule: Rule, quantity: Quantity, sample: Sample, setup: Setup) -> list[str]:
        assert isinstance(sample, PrintedMeans)
        return [
            zero_spread_note(metric, "n") for metric in metrics(rule.quantity) if not sample.cells[metric].sd
        ]

    def unit(self, setup: Setup) -> str:
        return "run"

    def ranges_over(self, setup: Setup, sample: Sample, n: int) -> str:
        return "the runs behind the printed table, taken as independent and normal; not other test items"
