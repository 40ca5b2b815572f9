"""Notes on a verdict, and the number of seeds that would decide an inconclusive one."""

from bisect import bisect_left

from claimtest.judge.intervals import unseen_share
from claimtest.judge.quantities import Quantity, measure_rules
from claimtest.judge.samples import Sample
from claimtest.judge.sentences import fewest
from claimtest.model.rules import Call, Rule, metrics, walk
from claimtest.model.setup import MAX_SEEDS, Setup
from claimtest.model.verdicts import Judgement
from claimtest.words import counted


def advise(setup: Setup, sample: Sample, judgement: Judgement, alpha: float) -> None:
    """Add `notes` and `seeds_needed`. Neither changes the verdict."""
    if judgement.evidence != "statistical":
        if not setup.is_exact and setup.unit == "seed" and not sample.differing:
            judgement.notes += _ignoring_seed(setup, sample)
        return
    quantities = measure_rules(setup, sample)
    notes = _ignoring_seed(setup, sample) if setup.unit == "seed" else []
    for rule, quantity, result in zip(setup.rules, quantities, judgement.rules, strict=True):
        notes += setup.method.notes(rule, quantity, sample, setup)
        if result.low is None and result.verdict != "inconclusive":
            share = f"{100 * unseen_share(quantity.n):.0f}%"
            notes.append(
                f"`{rule.quantity}` never varied, so it has no interval; up to {share} of seeds may differ."
            )
        notes += [
            f"`{call}` is taken on each {setup.unit} before averaging, so noise alone moves it."
            for call in walk(rule.quantity)
            if isinstance(call, Call) and call.function in ("abs", "min", "max") and metrics(call)
        ]
    judgement.notes += dict.fromkeys(notes)
    if judgement.verdict == "inconclusive":
        _estimate_need(setup, judgement, quantities, alpha)


def _ignoring_seed(setup: Setup, sample: Sample) -> list[str]:
    return [
        f"`{metric}` is identical on all {len(column)} seeds: it may be ignoring its seed."
        for metric in metrics(*(rule.quantity for rule in setup.rules) if sample.columns else ())
        if len(column := sample.columns[metric]) > 1
        and (column == column[0]).all()
        and not setup.method.expects_ties(sample)
    ]


def _estimate_need(setup: Setup, judgement: Judgement, quantities: list[Quantity], alpha: float) -> None:
    pairs = zip(setup.rules, quantities, judgement.rules, strict=True)
    undecided = [(rule, quantity) for rule, quantity, result in pairs if result.verdict == "inconclusive"]
    needs = [(_need(rule, quantity, setup, alpha), rule, quantity) for rule, quantity in undecided]
    failing = [n for n, rule, q in needs if not rule.admits(q.estimator.estimate, q.estimator.estimate)]
    # One refuted rule decides the claim; support needs them all.
    needed, unit = min(failing) if failing else max(n for n, _, _ in needs), setup.method.unit(setup)
    if any(quantity.n < fewest(setup, quantity, alpha) for _, quantity in undecided):
        judgement.seeds_needed = max(fewest(setup, quantity, alpha) for _, quantity in undecided)
    elif any(quantity.constant for _, quantity in undecided):
        return
    elif needed <= MAX_SEEDS:
        judgement.seeds_needed = needed
        judgement.reason += (
            f" About {counted(needed, unit)} would decide it, if the estimate and spread stay."
        )
    else:
        judgement.reason += (
            f" The estimate is too near the bound for even {counted(MAX_SEEDS, unit)} to decide."
        )


def _need(rule: Rule, quantity: Quantity, setup: Setup, alpha: float) -> int:
    def decided(n: int) -> bool:
        return setup.method.verdict(rule, quantity, alpha, len(setup.rules), n / quantity.n) != "inconclusive"

    return bisect_left(range(MAX_SEEDS + 1), True, lo=min(quantity.n, MAX_SEEDS) + 1, key=decided)
