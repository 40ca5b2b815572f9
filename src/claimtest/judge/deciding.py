"""The verdict on one experiment."""

import numpy as np

from claimtest.judge import sentences
from claimtest.judge.intervals import UNBOUNDED, Bounds, unseen_share
from claimtest.judge.quantities import Quantity, described, finite, is_binary, measure_rules, printed_mean
from claimtest.judge.samples import Sample
from claimtest.judge.stopping import ALPHA, is_exact
from claimtest.rules import Rule, linear, metrics
from claimtest.spec import Setup
from claimtest.verdicts import Judgement, RuleResult, Verdict


def judge(setup: Setup, sample: Sample, alpha: float = ALPHA) -> Judgement:
    """Judge all rules. Raises `UnjudgeableError` if one has no finite value on some seed or item."""
    quantities = measure_rules(setup, sample)
    by_chance = sample.drew and setup.unit == "seed" and all(map(is_binary, sample.columns.values()))
    if is_exact(setup) and (sample.differing or by_chance):
        rules = [_result(rule, q, "inconclusive") for rule, q in zip(setup.rules, quantities, strict=True)]
        return Judgement(verdict="inconclusive", reason=sentences.not_exact(sample), rules=rules)
    if is_exact(setup) and setup.unit == "seed":
        return _exactly(setup, quantities)
    if setup.over in ("every", "some"):
        return _one_by_one(setup, sample, quantities)
    return _by_interval(setup, sample, quantities, alpha)


def verdict_on(rule: Rule, bounds: Bounds, corrected: Bounds) -> Verdict:
    return "supported" if rule.admits(*bounds) else "refuted" if rule.excludes(*corrected) else "inconclusive"


def _together(rules: list[RuleResult]) -> Verdict:
    """Support needs every rule, so it needs no correction; any one rule can refute, so that does."""
    verdicts = {rule.verdict for rule in rules}
    return (
        "refuted" if "refuted" in verdicts else "supported" if verdicts == {"supported"} else "inconclusive"
    )


def _result(
    rule: Rule, quantity: Quantity, verdict: Verdict, bounds: Bounds | None = None, alpha: float = ALPHA
) -> RuleResult:
    estimate = described(str(rule.quantity), quantity, bounds, alpha)
    return RuleResult(**vars(estimate), rule=rule.text, verdict=verdict, above=rule.above, below=rule.below)


def _exactly(setup: Setup, quantities: list[Quantity]) -> Judgement:
    rules = []
    for rule, quantity in zip(setup.rules, quantities, strict=True):
        point = (quantity.estimator.estimate,) * 2
        rules.append(_result(rule, quantity, verdict_on(rule, point, point)))
    verdict = _together(rules)
    reason = sentences.exact(verdict, rules)
    return Judgement(verdict=verdict, reason=reason, evidence="exact", rules=rules)


def _one_by_one(setup: Setup, sample: Sample, quantities: list[Quantity]) -> Judgement:
    values = [quantity.values.tolist() for quantity in quantities if quantity.values is not None]
    holds = np.array(
        [[rule.admits(v, v) for v in row] for rule, row in zip(setup.rules, values, strict=True)]
    )
    passing, labels, every = holds.all(axis=0), next(iter(sample.labels.values())), setup.over == "every"
    # The first counterexample or witness; without one, each rule shows its value nearest to being one.
    telling = np.flatnonzero(passing != every)[:1].tolist()
    verdict: Verdict = ("refuted" if telling else "supported") if every else "inconclusive"
    verdict = "supported" if telling and not every else verdict
    rules = []
    for rule, quantity, row, held in zip(setup.rules, quantities, values, holds, strict=True):
        result = _result(rule, quantity, ("supported" if held.all() else "refuted") if every else verdict)
        nearest = (min if every else max)(row, key=lambda v: sentences.clearance(result, v, v))
        result.estimate = row[telling[0]] if telling and held[telling[0]] != every else nearest
        rules.append(result)
    count = sentences.counted(len(labels), setup.unit)
    if telling:
        decisive = next(r for r, held in zip(rules, holds, strict=True) if held[telling[0]] != every)
        reason = (
            f"On {setup.unit} {labels[telling[0]]}, {sentences.value_against_rule(decisive, holds=not every)}; "
            f"the claim {'fails' if every else 'holds'} on {(passing != every).sum()} of {count}."
        )
    else:
        reason = (
            f"The claim holds on {'all' if every else 'none'} of {count}, so with 95% confidence it "
            f"{'fails' if every else 'holds'} on at most {100 * unseen_share(len(labels)):.3g}% of {setup.unit}s."
        )
    return Judgement(
        verdict=verdict,
        reason=reason,
        evidence=("counterexample" if every else "exact") if telling else "sampled points",
        ranges_over=sentences.ranges_over(setup, sample, len(labels)),
        rules=rules,
    )


def _by_interval(setup: Setup, sample: Sample, quantities: list[Quantity], alpha: float) -> Judgement:
    rules = []
    for rule, quantity in zip(setup.rules, quantities, strict=True):
        bounds = corrected = UNBOUNDED
        if not (quantity.constant and not sample.differing):
            bounds = quantity.estimator.interval(alpha)
            corrected = quantity.estimator.interval(alpha / len(quantities)) if quantities[1:] else bounds
        verdict = verdict_on(rule, bounds, corrected)
        if setup.over == "mean" and (exactly := _where_noise_cancels(rule, quantity, sample)):
            verdict = verdict_on(rule, exactly, exactly)
        if setup.kind == "summary":
            verdict = however_rounded(rule, setup, alpha)
        rules.append(_result(rule, quantity, verdict, bounds, alpha))
        rules[-1].corrected_low, rules[-1].corrected_high = finite(corrected)
    verdict = _together(rules)
    telling = sentences.most_telling(verdict, rules)
    return Judgement(
        verdict=verdict,
        reason=sentences.statistical(rules, telling, quantities[telling], setup, alpha),
        evidence="statistical",
        ranges_over=sentences.ranges_over(setup, sample, rules[telling].n),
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


def however_rounded(rule: Rule, setup: Setup, alpha: float, growth: float = 1.0) -> Verdict:
    """The verdict that holds for all numbers that round to those of a printed table."""
    terms = linear(rule.quantity)[0]
    slack = sum(abs(terms[m]) * setup.printed[m.arm][m.name].rounding for m in metrics(*terms))
    widest = printed_mean(rule.quantity, setup, widest=True)
    bounds = [widest.interval(level, growth) for level in (alpha, alpha / len(setup.rules))]
    return verdict_on(rule, *((low - slack, high + slack) for low, high in bounds))
