"""Simulated claims, through the real rule parser and judge."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from benchmarks.distributions import DISTRIBUTIONS
from claimtest import judge
from claimtest.model.rules import Metric, Swept
from claimtest.model.setup import Condition, Setup
from claimtest.model.verdicts import Judgement
from claimtest.plugins import registry
from claimtest.workspace.comparisons import read_rule

Seeds = int | tuple[int, int]


class Tally(NamedTuple):
    """Shares of the simulated claims, and the seeds that one used on average.

    `on_bound` were refuted by an interval that ends on the bound, as `x > 3` rightly is by a median of just 3.
    """

    supported: float
    refuted: float
    on_bound: float
    seeds: float

    @property
    def decisive(self) -> float:
        return self.supported + self.refuted

    @property
    def wrong(self) -> float:
        """If the truth lies on the bound."""
        return self.decisive - self.on_bound


def setup_of(*rules: str, seeds: Seeds | None, **keys: Any) -> Setup:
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


def sample_of(setup: Setup, arms: dict[str, list[Any]]) -> judge.Sample:
    """The metric `x`, given seed by seed for each arm. With a sweep, a seed has a list of values."""
    trials = {
        Condition(arm, position): [{"x": x[position] if setup.sweep else x} for x in values]
        for arm, values in arms.items()
        for position in range(len(setup.sweep) or 1)
    }
    return judge.sample_of_trials(setup, list(range(max(map(len, arms.values())))), trials, drew=True)


def sample_of_runs(arms: dict[str, list[float]]) -> judge.Sample:
    """The metric `x` as a file of results gives it, where arms may differ in size."""
    labels = {arm: list(map(str, range(len(values)))) for arm, values in arms.items()}
    columns = {Metric(arm, "x"): np.array(values)[:, None] for arm, values in arms.items()}
    return judge.Sample(labels, columns)


def decide(
    setup: Setup, arms: dict[str, list[Any]], seen: dict[Any, Any] | None = None
) -> tuple[Judgement, int]:
    """The verdict, and the seeds that it took. `seen` keeps the judgements of one set-up, by their values."""
    seen = {} if seen is None else seen
    for seeds, alpha in judge.looks(setup):
        so_far = {arm: values[:seeds] for arm, values in arms.items()}
        # Metrics with few values give the same sample again and again, and the order of its seeds cannot matter.
        key = np.sort(so_far[""]).tobytes() if np.ndim(so_far.get("")) == 1 else None
        if key is None or key not in seen:
            sample = sample_of(setup, so_far)
            judgement = judge.judge(setup, sample, alpha)
            seen[key] = judgement, judge.is_settled(setup, sample, judgement)
        judgement, settled = seen[key]
        if settled:
            break
    return judgement, seeds


def tally(outcomes: Iterable[tuple[Judgement, int]]) -> Tally:
    rows = []
    for judgement, seeds in outcomes:
        refuted, rule = judgement.verdict == "refuted", judgement.rules[0]
        on_bound = refuted and rule.high is not None and rule.high == rule.above
        rows.append((judgement.verdict == "supported", refuted, on_bound, seeds))
    return Tally(*np.mean(rows, axis=0).tolist())


def simulate(setup: Setup, arms: dict[str, np.ndarray]) -> Tally:
    """Each array has a row for each claim, a column for each seed, and perhaps an axis of items or swept values."""
    seen: dict[Any, Any] = {}
    claims = zip(*(values.tolist() for values in arms.values()), strict=True)
    return tally(decide(setup, dict(zip(arms, rows, strict=True)), seen=seen) for rows in claims)


def on_threshold(name: str, over: str, seeds: Seeds, claims: int) -> float:
    """How often a verdict is wrong when the truth lies exactly on the rule's bound."""
    distribution = DISTRIBUTIONS[name]
    truth = distribution.median if over == "median" else distribution.mean
    values = distribution.draw(np.random.default_rng(0), (claims, int(np.max(seeds))))
    return simulate(setup_of(f"x > {truth!r}", seeds=seeds, over=over), {"": values}).wrong


def bootstrap_on_threshold(name: str, seeds: Seeds, claims: int) -> float:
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


def with_effect(effect: float, seeds: Seeds, claims: int, over: str = "mean") -> Tally:
    values = effect + np.random.default_rng(1).normal(size=(claims, int(np.max(seeds))))
    return simulate(setup_of("x > 0", seeds=seeds, over=over), {"": values})
