"""When to look at the seeds so far, and how much of the error rate each look may spend."""

import math
from typing import NamedTuple

from claimtest.judge.samples import Sample
from claimtest.spec import Setup
from claimtest.verdicts import Judgement

ALPHA = 0.05
# Two seeds can agree on a coarse metric by chance, so a check that drew random numbers runs on more.
_EXACT_SEEDS = (2, 8)
_GROWTH = 1.4


class Look(NamedTuple):
    seeds: int
    alpha: float


def looks(setup: Setup) -> list[Look]:
    """The looks' alphas sum to `ALPHA`, which bounds the error whatever the interval and however they correlate.

    Few looks keep each one sharp, and the last gets half, since a close call goes all the way.
    """
    if setup.seeds is None:
        return [Look(n, ALPHA) for n in (_EXACT_SEEDS if is_exact(setup) else [1])]
    count, most = setup.seeds
    early = []
    while count < most:
        early.append(count)
        count = math.ceil(count * _GROWTH)
    return [Look(n, ALPHA / 2 / len(early)) for n in early] + [Look(most, ALPHA / 2 if early else ALPHA)]


def is_exact(setup: Setup) -> bool:
    return setup.seeds is None and setup.kind in ("python", "command")


def is_settled(setup: Setup, sample: Sample, judgement: Judgement) -> bool:
    """Whether to stop before the last look. Under `every`, the next seed could still refute."""
    if is_exact(setup):
        return not sample.drew or judgement.verdict == "inconclusive"
    return judgement.verdict != "inconclusive" and (judgement.verdict, setup.over) != ("supported", "every")
