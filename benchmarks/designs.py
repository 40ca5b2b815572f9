"""Claims on several arms or on a sweep, with no true effect. Each function gives the share of wrong verdicts."""

import numpy as np
from scipy.special import betaincinv, stdtr

from benchmarks.simulation import Seeds, sample_of_runs, setup_of, simulate, tally
from claimtest import judge
from claimtest.judge.intervals import Moments, SumOfMeans
from claimtest.model.setup import Condition, Setup
from claimtest.plugins import registry
from claimtest.workspace.comparisons import read_rule

Sizes = tuple[int, int]


def printed_accuracies(sd: float, seeds: int, claims: int) -> dict[str, np.ndarray]:
    """Two identical methods, printed to one decimal."""
    values = np.random.default_rng(8).normal(76.32, sd, (2, claims, seeds)).round(1)
    return dict(zip("ab", values, strict=True))


def identical_methods(sd: float, paired: bool, seeds: Seeds, claims: int) -> float:
    arms = printed_accuracies(sd, int(np.max(seeds)), claims)
    return simulate(setup_of("a.x > b.x", seeds=seeds, paired=paired), arms).wrong


def constant_gap(seeds: Seeds, claims: int) -> float:
    """Two arms that share all their noise, so that their difference varies only by floating-point rounding."""
    noise = np.random.default_rng(9).random((claims, int(np.max(seeds))))
    return simulate(setup_of("a.x - b.x > 0.025", seeds=seeds), {"a": noise + 0.025, "b": noise}).wrong


def trend_in_noise(function: str, points: int, seeds: Seeds, claims: int) -> float:
    values = np.random.default_rng(10).normal(size=(claims, int(np.max(seeds)), points))
    setup = setup_of(f"{function}(x, n) > 0", seeds=seeds, swept="n", sweep=(1.0, 2.0, 4.0)[:points])
    return simulate(setup, {"": values}).wrong


def unrelated_runs(sizes: Sizes, ratio: float, claims: int) -> list[dict[str, list[float]]]:
    """For each claim, two normal arms with one mean. The standard deviations are `ratio` and 1."""
    rng = np.random.default_rng(12)
    first, second = rng.normal(50, ratio, (claims, sizes[0])), rng.normal(50, 1, (claims, sizes[1]))
    return [{"a": a, "b": b} for a, b in zip(first.tolist(), second.tolist(), strict=True)]


def unpaired(sizes: Sizes, ratio: float, claims: int) -> float:
    setup = setup_of("a.x > b.x", seeds=max(sizes), paired=False)
    judgements = []
    for arms in unrelated_runs(sizes, ratio, claims):
        judgements.append((judge.judge(setup, sample_of_runs(arms)), 0))
    return tally(judgements).wrong


def printed_table(arms: dict[str, list[float]]) -> dict[str, dict[str, dict[str, str]]]:
    """The `with` of a `summary` claim, to three decimals."""
    moments = {arm: Moments.of(np.array(values)) for arm, values in arms.items()}
    return {
        arm: {"x": {"mean": f"{m.mean:.3f}", "sd": f"{m.sd:.3f}", "n": str(m.n)}}
        for arm, m in moments.items()
    }


def unpaired_summary(sizes: Sizes, ratio: float, claims: int) -> float:
    check = registry.load("checks", "summary")
    setup = Setup(check="summary", plugin=check, method=check.method, paired=False)
    setup.rules = read_rule("a.x > b.x", setup, None, {})
    judgements = []
    for arms in unrelated_runs(sizes, ratio, claims):
        setup.conditions = {Condition("", 0): printed_table(arms)}
        judgements.append((judge.judge(setup, check.numbers(setup, None).sample), 0))
    return tally(judgements).wrong


def unpaired_at_worst(sizes: Sizes) -> float:
    """The error rate for normal arms at the worst ratio of their spreads, by numerical integration.

    The first arm's share of the two chi-squared sums has a beta distribution. Given that share, the difference
    of the means is Student's t, and the interval's width is known.
    """
    freedom = np.array(sizes) - 1
    shares = betaincinv(*freedom / 2, (np.arange(300) + 0.5) / 300)
    seen_sds = np.sqrt(np.stack([shares, 1 - shares], axis=1) * freedom.sum() / freedom)

    def error_rate(ratio: float) -> float:
        true_sds = np.array([ratio, 1.0])
        scale = np.sqrt((true_sds**2 / sizes).sum())
        halves = [
            SumOfMeans([Moments(0, sd, n) for sd, n in zip(sds, sizes, strict=True)]).interval(0.05)[1]
            for sds in (seen_sds * true_sds / scale).tolist()
        ]
        return float(2 * stdtr(freedom.sum(), -np.array(halves)).mean())

    return max(map(error_rate, np.geomspace(0.01, 100, 61)))
