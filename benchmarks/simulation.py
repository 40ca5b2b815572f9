"""Simulated claims, through the real rule parser and judge."""

import math
from collections import Counter
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from claimtest import judge
from claimtest.model.rules import Swept
from claimtest.model.setup import Condition, Setup
from claimtest.model.verdicts import Judgement
from claimtest.plugins import registry
from claimtest.workspace.comparisons import read_rule

Draw = Callable[[np.random.Generator, tuple[int, ...]], np.ndarray]


class Distribution(NamedTuple):
    draw: Draw
    mean: float
    median: float


def _diverging(rng: np.random.Generator, shape: tuple[int, ...]) -> np.ndarray:
    return rng.normal(size=shape) + 20 * (rng.random(shape) < 0.1)


DISTRIBUTIONS = {
    "normal": Distribution(lambda rng, shape: rng.normal(size=shape), 0, 0),
    "heavy-tailed": Distribution(lambda rng, shape: rng.standard_t(3, shape), 0, 0),
    "skewed": Distribution(lambda rng, shape: rng.lognormal(size=shape), math.exp(0.5), 1),
    # The median is the normal quantile at 0.5 / 0.9.
    "diverging": Distribution(_diverging, 2, 0.13971029888186212),
    "0/1": Distribution(lambda rng, shape: (rng.random(shape) < 0.9) * 1.0, 0.9, 1),
}


class Tally(NamedTuple):
    """Shares of the simulated claims, and the seeds that one used on average."""

    supported: float
    refuted: float
    seeds: float

    @property
    def decisive(self) -> float:
        return self.supported + self.refuted


def setup_of(*rules: str, seeds: int | tuple[int, int] | None, **keys: Any) -> Setup:
    setup = Setup(
        check="simulated",
        plugin=registry.load("checks", "python"),
        method=registry.load("methods", keys.get("over", "mean")),
        seeds=(seeds, seeds) if isinstance(seeds, int) else seeds,
        **keys,
    )
    names = {setup.swept: Swept(setup.swept)}
    setup.rules = [rule for text in rules for rule in read_rule(text, setup, None, names)]
    return setup


def decide(setup: Setup, arms: dict[str, list[Any]], *, drew: bool = True) -> tuple[Judgement, int]:
    """The verdict on the metric `x`, given seed by seed for each arm, and the seeds that it took."""
    for seeds, alpha in judge.looks(setup):
        trials = {Condition(arm, 0): [{"x": x} for x in values[:seeds]] for arm, values in arms.items()}
        sample = judge.sample_of_trials(setup, list(range(seeds)), trials, drew=drew)
        judgement = judge.judge(setup, sample, alpha)
        if judge.is_settled(setup, sample, judgement):
            break
    return judgement, seeds


def simulate(setup: Setup, arms: dict[str, np.ndarray]) -> Tally:
    """Each array has a row for each claim, a column for each seed and, with `unit: item`, an axis of items."""
    verdicts, used = Counter[str](), 0
    for rows in zip(*arms.values(), strict=True):
        judgement, seeds = decide(setup, {arm: row.tolist() for arm, row in zip(arms, rows, strict=True)})
        verdicts[judgement.verdict] += 1
        used += seeds
    claims = verdicts.total()
    return Tally(verdicts["supported"] / claims, verdicts["refuted"] / claims, used / claims)


def on_threshold(name: str, over: str, seeds: int | tuple[int, int], claims: int) -> float:
    """How often a verdict is decisive when the truth lies exactly on the rule's bound."""
    distribution = DISTRIBUTIONS[name]
    truth = distribution.median if over == "median" else distribution.mean
    values = distribution.draw(np.random.default_rng(0), (claims, int(np.max(seeds))))
    return simulate(setup_of(f"x > {truth!r}", seeds=seeds, over=over), {"": values}).decisive


def bootstrap_on_threshold(name: str, seeds: int | tuple[int, int], claims: int) -> float:
    """The same for the percentile bootstrap of the mean; over a range, checked after every seed."""
    distribution, rng = DISTRIBUTIONS[name], np.random.default_rng(0)
    values = distribution.draw(rng, (claims, int(np.max(seeds))))
    decisive = np.zeros(claims, dtype=bool)
    for n in range(int(np.min(seeds)), int(np.max(seeds)) + 1):
        for block in np.array_split(np.arange(claims), 20):
            means = values[block, :n] @ rng.multinomial(n, [1 / n] * n, size=1000).T / n
            above = (means > distribution.mean).mean(axis=1)
            decisive[block] |= (above >= 0.975) | (above <= 0.025)
    return float(decisive.mean())


def with_effect(effect: float, seeds: int | tuple[int, int], claims: int, over: str = "mean") -> Tally:
    values = effect + np.random.default_rng(1).normal(size=(claims, int(np.max(seeds))))
    return simulate(setup_of("x > 0", seeds=seeds, over=over), {"": values})
