"""The verdict on a table's cells."""

import math
from dataclasses import dataclass, replace

from claimtest.builtins.table import unknowns
from claimtest.builtins.table.arguments import TableArguments
from claimtest.builtins.table.cells import CellNumber
from claimtest.builtins.table.sums import NORMAL_INTERVAL, CellSum, Interpretation, Terms, cell_sum
from claimtest.builtins.table.unknowns import Unknowns
from claimtest.judge import sentences
from claimtest.judge.deciding import by_interval, together
from claimtest.judge.methods.mean import Mean
from claimtest.judge.printed_means import IF_NO_SPREAD, require_linear, zero_spread_note
from claimtest.judge.quantities import Quantity
from claimtest.model.rules import Call, Expr, Metric, Rule, RuleError, linear, metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import DECISIVE, Judgement, RuleResult, Verdict
from claimtest.plugins import Sample
from claimtest.readers.names import quoted

_RANGES_OVER = {
    "run": "the runs behind the printed spreads, taken as independent and normal",
    "item": "test items like these, taken as independent and drawn anew for each cell",
}


@dataclass(kw_only=True)
class TableSample(Sample):
    cells: dict[Metric, CellNumber]
    given: TableArguments
    # Of the cells that the rules use. One that is only shown must not change a verdict.
    unknowns: Unknowns

    def terms(self, expr: Expr) -> Terms:
        weights = linear(expr)[0]
        return [(weights[metric], self.cells[metric]) for metric in metrics(*weights)]

    def unknowns_in(self, expr: Expr) -> Unknowns:
        return unknowns.unknowns_of([cell for _, cell in self.terms(expr)], self.given)

    def noises(self, *exprs: Expr) -> list[str]:
        """What these expressions' cells are uncertain over: "run", "item", both in this order, or neither."""
        found = {cell.noise for expr in exprs for _, cell in self.terms(expr)}
        return [noise for noise in _RANGES_OVER if noise in found]

    def quantity(self, expr: Expr, read_as: Interpretation) -> Quantity:
        terms, sizes = self.terms(expr), {"run": read_as.runs, "item": read_as.items}
        noisy = [cell for _, cell in terms if cell.noise]
        constant = bool(noisy) and all(map(_has_zero_spread, noisy))
        counts = [sizes[noise] for noise in self.noises(expr)[:1]] or [1]
        return Quantity(cell_sum(terms, linear(expr)[1], read_as), counts, constant=constant)


class MeanOfCells(Mean):
    # An accuracy need not be normal, so `ranges_over` says what is assumed.
    assumes = ""
    if_all_equal = f"{IF_NO_SPREAD}; `spread: ignore` compares the printed means"

    def validate_expression(self, expr: Expr) -> None:
        calls = [term for term in linear(expr)[0] if isinstance(term, Call) and term.function != "log"]
        if calls and len(named := metrics(calls[0])) > 1 and len({metric.arm for metric in named}) == 1:
            turned = Metric(named[0].name, named[0].arm)
            raise RuleError(f"within `{calls[0].function}`, name each method first, as in `{turned}`")
        require_linear(expr)

    def measure(self, expr: Expr, rule: Rule | None, position: int, sample: Sample, setup: Setup) -> Quantity:
        assert isinstance(sample, TableSample)
        return sample.quantity(expr, (sample.unknowns if rule else sample.unknowns_in(expr)).most_cautious)

    def verdict(self, rule: Rule, quantity: Quantity, alpha: float, rules: int, growth: float) -> Verdict:
        assert isinstance(quantity.estimator, CellSum)
        return "inconclusive" if quantity.constant else quantity.estimator.verdict(rule, alpha, rules, growth)

    def judge(self, setup: Setup, sample: Sample, quantities: list[Quantity], alpha: float) -> Judgement:
        assert isinstance(sample, TableSample)

        def verdict(read_as: Interpretation) -> Verdict:
            measured = ((rule, sample.quantity(rule.quantity, read_as)) for rule in setup.rules)
            return together(
                self.verdict(rule, found, alpha, len(setup.rules), 1.0) for rule, found in measured
            )

        found = by_interval(setup, sample, quantities, alpha)
        found.reason = _reason(setup, sample, found, quantities, alpha)
        if sample.unknowns.any:
            _allow_for_unknowns(found, sample.unknowns, unknowns.outcomes(sample.unknowns, verdict))
        if found.verdict in DECISIVE and sample.unknowns.spreads == ("ci95",):
            normal = sample.unknowns.most_cautious._replace(spread=NORMAL_INTERVAL)
            if verdict(normal) != found.verdict:
                found.notes.append(
                    "The printed intervals are taken to be Student's. If they are 1.96 standard errors, they are "
                    f"too narrow for {normal.runs} runs, and the claim is inconclusive."
                )
        shown = map(sample.unknowns_in, setup.show)
        found.notes = [*dict.fromkeys([*found.notes, *(unknowns.shown_reading(u) for u in shown if u.any)])]
        compared = [rule.quantity for rule in setup.rules]
        bare = [str(metric) for metric in metrics(*compared) if not sample.cells[metric].noise]
        if not sample.noises(*compared):
            found.evidence = "exact"
            found.reason += " The numbers are compared as printed, so this shows nothing about noise."
        elif bare:
            found.reason += (
                f" Cells with no spread are taken as printed ({quoted(bare, 4)}), "
                "so this shows nothing about their noise."
            )
        return found

    def notes(self, rule: Rule, quantity: Quantity, sample: Sample, setup: Setup) -> list[str]:
        assert isinstance(sample, TableSample) and isinstance(quantity.estimator, CellSum)
        notes = [
            zero_spread_note(m, "runs") for m in metrics(rule.quantity) if _has_zero_spread(sample.cells[m])
        ]
        if quantity.estimator.summed:
            notes.append(
                "A table does not say how the cells of a sum covary, so its interval allows for any way."
            )
        return notes

    def unit(self, setup: Setup) -> str:
        sample = setup.reported.sample if setup.reported else None
        assert isinstance(sample, TableSample)
        return next(iter(sample.noises(*(rule.quantity for rule in setup.rules))), "run")

    def ranges_over(self, setup: Setup, sample: Sample, n: int) -> str:
        assert isinstance(sample, TableSample)
        noises = sample.noises(*(rule.quantity for rule in setup.rules))
        if len(noises) == 1:
            return f"{_RANGES_OVER[noises[0]]}; not other {'runs' if noises == ['item'] else 'test items'}"
        covered = "; for bare accuracies, ".join(_RANGES_OVER[noise] for noise in noises)
        return covered or "all numbers that round to the printed ones; not other runs or test items"


def _has_zero_spread(cell: CellNumber) -> bool:
    return bool(cell.spread and not cell.spread.below and not cell.spread.above)


def _allow_for_unknowns(found: Judgement, left_open: Unknowns, outcomes: unknowns.Outcomes) -> None:
    """Keep a verdict only if every reading gives it."""
    found.notes.append(unknowns.shown_reading(left_open))
    verdicts = unknowns.verdicts_in(outcomes)
    if len(verdicts) == 1 and not (left_open.has_unnamed_ends and found.verdict in DECISIVE):
        found.reason = f"{found.reason} {unknowns.agreement(left_open)}".strip()
        return
    if found.verdict in DECISIVE:
        found.rules = [replace(rule, verdict="inconclusive") for rule in found.rules]
    rule = found.rules[sentences.most_telling("inconclusive", found.rules)]
    found.verdict = "inconclusive"
    found.reason = f"`{rule.quantity}` is {rule.estimate:.10g}. {unknowns.disagreement(left_open, outcomes)}"


def _reason(
    setup: Setup, sample: TableSample, found: Judgement, quantities: list[Quantity], alpha: float
) -> str:
    """The sentence on the rule that comes closest to failing, among those that have the claim's verdict."""
    telling = sentences.most_telling(found.verdict, found.rules)
    if sample.noises(setup.rules[telling].quantity):
        # The sentence counts in what this rule's cells range over, which may not be what the others' do.
        own = replace(setup, rules=[setup.rules[telling]])
        return sentences.statistical(found.rules, telling, quantities[telling], own, alpha)
    alike = [
        (result, quantity)
        for rule, result, quantity in zip(setup.rules, found.rules, quantities, strict=True)
        if result.verdict == found.verdict and not sample.noises(rule.quantity)
    ]
    result, quantity = min(
        alike, key=lambda pair: sentences.clearance(pair[0], *[pair[1].estimator.estimate] * 2)
    )
    assert isinstance(quantity.estimator, CellSum)
    return f"{_as_printed(result, quantity.estimator)}{sentences.other_rules(found.rules, found.verdict)}."


def _as_printed(rule: RuleResult, total: CellSum) -> str:
    low, high = (f"{end:.10g}" if abs(end) > 1e-300 else "0" for end in total.printed)
    span = {
        (True, True): f"is {total.estimate:.10g} ({low} to {high} before rounding)",
        (True, False): f"is no less than {low}",
        (False, True): f"is no more than {high}",
        (False, False): "has no bound that the cells give",
    }[math.isfinite(total.printed[0]), math.isfinite(total.printed[1])]
    demand = sentences.demand_of(rule)
    standing = {"supported": f"{demand} as claimed", "refuted": f"not {demand}"}
    return (
        f"`{rule.quantity}` {span}, {standing.get(rule.verdict, f'which leaves open whether it is {demand}')}"
    )
