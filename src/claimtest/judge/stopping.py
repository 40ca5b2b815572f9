"""When to look at the seeds so far, and how much of the error rate each look may spend."""

import math
from typing import NamedTuple

from claimtest.spec import Setup
from claimtest.verdicts import Judgement

ALPHA = 0.05
EXACT_SEEDS = 2
_GROWTH = 1.4


class Look(NamedTuple):
    seeds: int
    alpha: float


def looks(setup: Setup) -> list[Look]:
    """The looks' alphas sum to `ALPHA`, which bounds the error whatever the interval and however they correlate.

    Few looks keep each one sharp, and the last gets half, since a close call goes all the way.
    """
    count, most = setup.seeds or ((1, 1) if setup.kind == "maths" else (EXACT_SEEDS, EXACT_SEEDS))
    early = []
    while count < most:
        early.append(count)
        count = math.ceil(count * _GROWTH)
    return [Look(n, ALPHA / 2 / len(early)) for n in early] + [Look(most, ALPHA / 2 if early else ALPHA)]


def is_settled(setup: Setup, judgement: Judgement) -> bool:
    """Whether to stop before the last look. Under `every`, the next seed could still refute."""
    return judgement.verdict != "inconclusive" and (judgement.verdict, setup.over) != ("supported", "every")
