"""What a statistician would add to a verdict: warnings, and the seeds that would decide it."""

from bisect import bisect_left

import numpy as np

from claimtest.judge.deciding import however_rounded, verdict_on
from claimtest.judge.distributions import t_quantile
from claimtest.judge.intervals import Moments, unseen_share
from claimtest.judge.quantities import Quantity, is_binary, measure_rules
from claimtest.judge.samples import Array, Sample
from claimtest.judge.sentences import counted, fewest, unit_of
from claimtest.judge.stopping import is_exact
from claimtest.rules import Call, Rule, metrics, walk
from claimtest.spec import MAX_SEEDS, Setup
from claimtest.verdicts import Judgement


def advise(setup: Setup, sample: Sample, judgement: Judgement, alpha: float) -> None:
    """Add `notes` and `seeds_needed`. Neither changes the verdict."""
    if judgement.evidence != "statistical":
        if not is_exact(setup) and setup.unit == "seed" and not sample.differing:
            judgement.notes += _ignoring_seed(setup, sample)
        return
    quantities = measure_rules(setup, sample)
    notes = _ignoring_seed(setup, sample) if setup.unit == "seed" else []
    for rule, quantity, result in zip(setup.rules, quantities, judgement.rules, strict=True):
        if setup.over == "mean":
            notes += _against_the_mean(rule, quantity, setup, sample)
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
        and not (setup.over == "rate" and sample.differing)
    ]


def _against_the_mean(rule: Rule, quantity: Quantity, setup: Setup, sample: Sample) -> list[str]:
    if not sample.columns or quantity.constant:
        return []
    named = metrics(rule.quantity)
    if all(is_binary(sample.columns[metric]) for metric in named):
        return [f"`{named[0]}` is only ever 0 or 1, for which a t interval is unreliable; use `over: rate`."]
    series = [(rule.quantity, named[0].arm, quantity.values)] if quantity.values is not None else []
    return [
        f"{setup.unit.capitalize()} {sample.labels[arm][index]} is an outlier in `{name}` ({values[index]:.4g}, "
        f"against a median of {np.median(values):.4g}), which makes a t interval unreliable; use `over: median`."
        for name, arm, values in series or [(m, m.arm, sample.columns[m][:, rule.position]) for m in named]
        if (index := _outlier(values)) is not None
    ]


def _outlier(values: Array) -> int | None:
    """By Grubbs's test at 0.5%; or, since two outliers hide each other from it, by the median deviation."""
    n = len(values)
    if not 4 <= n <= 200:
        return None
    deviations = np.abs(values - np.sort(values)[n // 2])
    index, typical = int(deviations.argmax()), float(np.sort(deviations)[n // 2])
    rest = Moments.of(np.delete(values, index))
    if not rest.sd:
        # Counts often tie, and one step away from the tie is no outlier.
        return index if deviations[index] > abs(rest.mean) / 2 > 0 else None
    far = abs(values[index] - rest.mean) > t_quantile(n - 2, 0.0025 / n) * rest.sd * np.sqrt(n / (n - 1))
    return index if far or (typical and deviations[index] > (15 if n >= 8 else 100) * typical) else None


def _estimate_need(setup: Setup, judgement: Judgement, quantities: list[Quantity], alpha: float) -> None:
    pairs = zip(setup.rules, quantities, judgement.rules, strict=True)
    undecided = [(rule, quantity) for rule, quantity, result in pairs if result.verdict == "inconclusive"]
    needs = [(_need(rule, quantity, setup, alpha), rule, quantity) for rule, quantity in undecided]
    failing = [n for n, rule, q in needs if not rule.admits(q.estimator.estimate, q.estimator.estimate)]
    # One refuted rule decides the claim; support needs them all.
    needed, unit = min(failing) if failing else max(n for n, _, _ in needs), unit_of(setup)
    if any(quantity.n == 1 for _, quantity in undecided):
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
        if setup.kind == "summary":
            return however_rounded(rule, setup, alpha, n / quantity.n) != "inconclusive"
        levels = (alpha, alpha / len(setup.rules))
        bounds = [quantity.estimator.interval(level, n / quantity.n) for level in levels]
        return verdict_on(rule, *bounds) != "inconclusive"

    return bisect_left(range(MAX_SEEDS + 1), True, lo=min(quantity.n, MAX_SEEDS) + 1, key=decided)
