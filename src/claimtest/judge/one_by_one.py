"""Judging each seed or item by itself, with no interval."""

import numpy as np

from claimtest.judge import sentences
from claimtest.judge.deciding import rule_result
from claimtest.judge.intervals import unseen_share
from claimtest.judge.quantities import Quantity
from claimtest.judge.samples import Sample
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Judgement, Verdict
from claimtest.words import counted


def search(setup: Setup, sample: Sample, quantities: list[Quantity], *, for_failure: bool) -> Judgement:
    """Look for a seed on which a rule fails, which refutes; or for one on which all hold, which supports."""
    values = [quantity.values.tolist() for quantity in quantities if quantity.values is not None]
    holds = np.array(
        [[rule.admits(v, v) for v in row] for rule, row in zip(setup.rules, values, strict=True)]
    )
    found, labels = np.flatnonzero(holds.all(axis=0) != for_failure), next(iter(sample.labels.values()))
    verdict: Verdict
    if for_failure:
        verdict = "refuted" if len(found) else "supported"
    else:
        verdict = "supported" if len(found) else "inconclusive"
    rules, deciding = [], []
    for rule, quantity, row, held in zip(setup.rules, quantities, values, holds, strict=True):
        result = rule_result(rule, quantity, "supported" if for_failure and held.all() else verdict)
        # A rule shows its value on the deciding seed or, failing that, the value that came closest to deciding.
        if len(found) and held[found[0]] != for_failure:
            result.estimate = row[found[0]]
            deciding.append(result)
        else:
            result.estimate = (min if for_failure else max)(
                row, key=lambda v: sentences.clearance(result, v, v)
            )
        rules.append(result)
    count, sought = counted(len(labels), setup.unit), "fails" if for_failure else "holds"
    if deciding:
        value = sentences.value_against_rule(deciding[0], holds=not for_failure)
        reason = (
            f"On {setup.unit} {labels[found[0]]}, {value}; the claim {sought} on {len(found)} of {count}."
        )
    elif len(labels) == 1:
        outcome = "holds" if for_failure else "fails"
        reason = f"The claim {outcome} on the one {setup.unit} that was tried, which says little of others."
    else:
        reason = (
            f"The claim holds on {'all' if for_failure else 'none'} of {count}, so with 95% confidence it "
            f"{sought} on at most {100 * unseen_share(len(labels)):.3g}% of {setup.unit}s."
        )
    return Judgement(
        verdict=verdict,
        reason=reason,
        evidence=("counterexample" if for_failure else "exact") if deciding else "sampled points",
        ranges_over=setup.method.ranges_over(setup, sample, len(labels)),
        rules=rules,
    )
