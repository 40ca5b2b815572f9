"""The verdict on one experiment."""

import numpy as np

from claimtest.judge import sentences
from claimtest.judge.intervals import UNBOUNDED, Bounds
from claimtest.judge.quantities import Quantity, described, finite, is_binary, measure_rules
from claimtest.judge.samples import Sample
from claimtest.judge.stopping import ALPHA
from claimtest.model.rules import Rule, metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Judgement, RuleResult, Verdict


def judge(setup: Setup, sample: Sample, alpha: float = ALPHA) -> Judgement:
    """Judge all rules. Raises `UnjudgeableError` if one has no finite value on some seed or item."""
    quantities = measure_rules(setup, sample)
    by_chance = sample.drew and setup.unit == "seed" and all(map(is_binary, sample.columns.values()))
    if setup.is_exact and (sample.differing or by_chance):
        rules = [
            rule_result(rule, q, "inconclusive") for rule, q in zip(setup.rules, quantities, strict=True)
        ]
        return Judgement(verdict="inconclusive", reason=sentences.not_exact(sample), rules=rules)
    if setup.is_exact and setup.unit == "seed":
        return _exactly(setup, quantities)
    return setup.method.judge(setup, sample, quantities, alpha)


def verdict_on(rule: Rule, bounds: Bounds, corrected: Bounds) -> Verdict:
    return "supported" if rule.admits(*bounds) else "refuted" if rule.excludes(*corrected) else "inconclusive"


def _together(rules: list[RuleResult]) -> Verdict:
    """Support needs every rule, so it needs no correction; any one rule can refute, so that does."""
    verdicts = {rule.verdict for rule in rules}
    return (
        "refuted" if "refuted" in verdicts else "supported" if verdicts == {"supported"} else "inconclusive"
    )


def rule_result(
    rule: Rule, quantity: Quantity, verdict: Verdict, bounds: Bounds | None = None, alpha: float = ALPHA
) -> RuleResult:
    estimate = described(str(rule.quantity), quantity, bounds, alpha)
    return RuleResult(**vars(estimate), rule=rule.text, verdict=verdict, above=rule.above, below=rule.below)


def _exactly(setup: Setup, quantities: list[Quantity]) -> Judgement:
    rules = []
    for rule, quantity in zip(setup.rules, quantities, strict=True):
        point = (quantity.estimator.estimate,) * 2
        rules.append(rule_result(rule, quantity, verdict_on(rule, point, point)))
    verdict = _together(rules)
    reason = sentences.exact(verdict, rules)
    return Judgement(verdict=verdict, reason=reason, evidence="exact", rules=rules)


def by_interval(setup: Setup, sample: Sample, quantities: list[Quantity], alpha: float) -> Judgement:
    rules = []
    for rule, quantity in zip(setup.rules, quantities, strict=True):
        bounds = corrected = UNBOUNDED
        verdict: Verdict = "inconclusive"
        if not (quantity.constant and not sample.differing):
            bounds = quantity.estimator.interval(alpha)
            corrected = quantity.estimator.interval(alpha / len(quantities)) if quantities[1:] else bounds
            verdict = setup.method.verdict(rule, quantity, alpha, len(quantities), 1.0)
        if setup.method.decides_without_spread and (exactly := _where_noise_cancels(rule, quantity, sample)):
            verdict = verdict_on(rule, exactly, exactly)
        rules.append(rule_result(rule, quantity, verdict, bounds, alpha))
        rules[-1].corrected_low, rules[-1].corrected_high = finite(corrected)
    verdict = _together(rules)
    telling = sentences.most_telling(verdict, rules)
    return Judgement(
        verdict=verdict,
        reason=sentences.statistical(rules, telling, quantities[telling], setup, alpha),
        evidence="statistical",
        ranges_over=setup.method.ranges_over(setup, sample, rules[telling].n),
        rules=rules,
    )


def _where_noise_cancels(rule: Rule, quantity: Quantity, sample: Sample) -> Bounds | None:
    """The range of a quantity that stays put while its metrics move on every seed, as when arms share noise."""
    if not quantity.constant or quantity.values is None or quantity.n < 3:
        return None
    columns = [sample.columns[metric] for metric in metrics(rule.quantity)]
    if not all(len(np.unique(column, axis=0)) == quantity.n for column in columns):
        return None
    return float(quantity.values.min()), float(quantity.values.max())
