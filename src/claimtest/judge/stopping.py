"""When to look at the seeds so far, and how much of the error rate each look may spend."""

import math
from typing import NamedTuple

from claimtest.judge.quantities import is_binary
from claimtest.judge.samples import Sample
from claimtest.model.rules import metrics
from claimtest.model.setup import Setup
from claimtest.model.verdicts import Judgement

ALPHA = 0.05
# Two seeds can agree on a coarse metric by chance, so a check that may be random runs on more.
_EXACT_SEEDS = (2, 8)
_GROWTH = 1.4


class Look(NamedTuple):
    seeds: int
    alpha: float


def looks(setup: Setup) -> list[Look]:
    """The looks' alphas sum to `ALPHA`, which bounds the error whatever the interval and however they correlate.

    There are few looks, so that each gets a fair share. The last gets half, since close calls end there.
    """
    if setup.seeds is None:
        return [Look(n, ALPHA) for n in (_EXACT_SEEDS if setup.is_exact else [1])]
    count, most = setup.seeds
    early = []
    while count < most:
        early.append(count)
        count = math.ceil(count * _GROWTH)
    return [Look(n, ALPHA / 2 / len(early)) for n in early] + [Look(most, ALPHA / 2 if early else ALPHA)]


def may_agree_by_chance(setup: Setup, sample: Sample) -> bool:
    """Whether the rules rest only on metrics that are 0 or 1, on which a few random runs often agree."""
    judged = metrics(*(rule.quantity for rule in setup.rules))
    return setup.unit == "seed" and all(is_binary(sample.columns[metric]) for metric in judged)


def is_settled(setup: Setup, sample: Sample, judgement: Judgement) -> bool:
    """Whether to stop before the last look."""
    if setup.is_exact:
        return judgement.verdict == "inconclusive" or not (sample.drew or may_agree_by_chance(setup, sample))
    return setup.method.may_stop(judgement.verdict)
