"""Claims that tempt a wrong verdict. Each function gives the share of wrong ones, judged naively and by us."""

import numpy as np

from benchmarks.simulation import setup_of, simulate

Shares = tuple[float, float]


def spread_of_alike_arms(seeds: int, claims: int) -> Shares:
    """Five arms with one distribution: their means lie within one standard deviation, so refuting is wrong."""
    values = np.random.default_rng(2).normal(size=(5, claims, seeds))
    naive = simulate(setup_of("x < 1", seeds=seeds), {"": np.ptp(values, axis=0)})
    named = ", ".join(f"{arm}.x" for arm in "abcde")
    ours = simulate(
        setup_of(f"max({named}) - min({named}) < 1", seeds=seeds), dict(zip("abcde", values, strict=True))
    )
    return naive.refuted, ours.refuted


def fixed_test_items(claims: int) -> Shares:
    """28 items whose effects average to nothing in the population; 5 seeds add a quarter as much noise."""
    rng = np.random.default_rng(3)
    values = rng.normal(size=(claims, 1, 28)) + 0.25 * rng.normal(size=(claims, 5, 28))
    naive = simulate(setup_of("x > 0", seeds=5), {"": values.mean(axis=2)})
    return naive.decisive, simulate(setup_of("x > 0", seeds=5, unit="item"), {"": values}).decisive


def forgotten_seeds(claims: int, *, digits: int) -> Shares:
    """A noisy check without `seeds`, whose metric is rounded. Naively, two seeds that agree make it exact."""
    values = np.random.default_rng(4).random((claims, 8)).round(digits)
    setup = setup_of("x > 0.5", seeds=None)
    return float((values[:, 0] == values[:, 1]).mean()), simulate(setup, {"": values}).decisive


def five_rules_on_their_bounds(claims: int) -> Shares:
    """Naively, any one rule's 95% interval refutes the claim."""
    values = np.random.default_rng(5).normal(size=(5, claims, 5))
    one = simulate(setup_of("x >= 0", seeds=5), {"": values[0]}).refuted
    ours = simulate(
        setup_of(*(f"{arm}.x >= 0" for arm in "abcde"), seeds=5), dict(zip("abcde", values, strict=True))
    )
    return 1 - (1 - one) ** 5, ours.refuted


def looking_after_every_seed(claims: int) -> Shares:
    from scipy.special import stdtrit

    values, n = np.random.default_rng(6).normal(size=(claims, 20)), np.arange(3, 21)
    mean, square = (np.cumsum(power, axis=1)[:, 2:] / n for power in (values, values**2))
    naive = (np.abs(mean) > stdtrit(n - 1, 0.975) * np.sqrt((square - mean**2) / (n - 1))).any(axis=1).mean()
    return float(naive), simulate(setup_of("x > 0", seeds=(3, 20)), {"": values}).decisive


def two_rates_alike(claims: int) -> Shares:
    """Two arms that each succeed on half of 10 seeds, judged by `mean` and by `rate`."""
    arms = dict(zip("ab", np.random.default_rng(7).random((2, claims, 10)).round(), strict=True))
    naive, ours = (simulate(setup_of("a.x > b.x", seeds=10, over=over), arms) for over in ("mean", "rate"))
    return naive.decisive, ours.decisive
