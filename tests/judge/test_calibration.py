"""A quick, seeded `make calibrate`."""

from concurrent.futures import Future

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import calibration, claim_files, designs, traps
from benchmarks.distributions import DISTRIBUTIONS
from benchmarks.simulation import decide, on_threshold, setup_of, with_effect
from claimtest import judge

CLAIMS = 600
# 5%, and three standard errors.
CEILING = 0.05 + 3 * (0.05 * 0.95 / CLAIMS) ** 0.5


@pytest.mark.parametrize(
    ("metric", "over", "seeds"),
    [
        ("normal", "mean", 3),
        ("normal", "mean", 10),
        ("normal", "mean", (3, 20)),
        ("skewed", "median", 6),
        ("heavy-tailed", "median", 20),
        ("diverging", "median", 10),
        ("0/1", "rate", 30),
        ("coarsely rounded", "mean", 10),
        ("finely rounded", "median", 10),
        ("five values", "mean", 5),
        ("two values", "mean", 20),
    ],
)
def test_on_the_threshold_few_verdicts_are_decisive_but_some_are(metric, over, seeds):
    assert 0 < on_threshold(metric, over, seeds, CLAIMS) <= CEILING


@pytest.mark.parametrize("name", DISTRIBUTIONS)
def test_each_metric_has_the_mean_and_median_that_it_states(name):
    draw, mean, median, _ = DISTRIBUTIONS[name]
    values = draw(np.random.default_rng(0), (200_000,))
    assert values.mean() == pytest.approx(mean, abs=values.std() / 100 + 1e-9)
    assert max((values < median).mean(), (values > median).mean()) < 0.505


def test_a_median_that_lies_on_the_bound_is_rightly_refuted():
    assert on_threshold("rare-gain", "median", 30, 100) == 0


@pytest.mark.parametrize("sizes", [(2, 2), (3, 3), (4, 5), (5, 20), (6, 1000)])
def test_the_smallest_arms_that_get_welchs_interval_keep_the_promise_at_any_ratio_of_spreads(sizes):
    assert 0.05 < designs.unpaired_at_worst(sizes) <= calibration.CEILING


@pytest.mark.parametrize(
    "design",
    [
        lambda: designs.identical_methods(0.1, True, 3, CLAIMS),
        lambda: designs.trend_in_noise("spearman", 3, 4, CLAIMS),
        lambda: designs.unpaired((2, 12), 3, CLAIMS),
        lambda: designs.unpaired_summary((2, 12), 3, CLAIMS),
    ],
)
def test_without_an_effect_few_verdicts_are_decisive_but_some_are(design):
    assert 0 < design() <= CEILING


def test_through_claim_files_the_verdicts_are_those_of_the_simulation():
    assert claim_files.two_against_twelve(40) == designs.unpaired((2, 12), 3, 40)
    assert claim_files.own_generator("a fair coin", True, 10) == 0


def test_only_a_promised_cell_over_the_ceiling_breaks_the_promise():
    def row(name, share, promised):
        cell = Future()
        cell.set_result(share)
        return calibration.ErrorRates([name], [cell], promised)

    rows = [row("at", 0.058, True), row("over", 0.0581, True), row("published", 0.5, False)]
    assert calibration.broken(rows) == ["over"]


def test_the_simulation_sees_the_mean_fail_where_it_should():
    assert on_threshold("skewed", "mean", 5, CLAIMS) > CEILING


def test_real_effects_are_found_with_few_seeds():
    assert with_effect(2, 5, CLAIMS).supported >= 0.85
    sequential = with_effect(3, (3, 20), 200)
    assert sequential.supported == 1
    assert sequential.seeds <= 7


@pytest.mark.parametrize(
    "trap",
    [
        lambda: traps.spread_of_alike_arms(5, 50),
        lambda: traps.fixed_test_items(CLAIMS),
        lambda: traps.forgotten_seeds(CLAIMS, digits=0),
    ],
)
def test_the_traps_catch_a_naive_judge_and_not_this_one(trap):
    naive, ours = trap()
    assert naive > 0.4
    assert ours <= CEILING


@pytest.mark.parametrize("seeds", [(1, 2), (3, 20), (5, 5), (2, 100_000)])
def test_the_looks_spend_exactly_five_percent(seeds):
    looks = judge.looks(setup_of("x > 0", seeds=seeds))
    assert (looks[0].seeds, looks[-1].seeds) == seeds
    assert sum(look.alpha for look in looks) == pytest.approx(0.05)


CASES = {
    "seed": st.integers(0, 10**6),
    "effect": st.floats(-3, 3),
    "over": st.sampled_from(["mean", "median"]),
    "paired": st.booleans(),
    "seeds": st.sampled_from([4, 9, (3, 12)]),
}
QUICK = settings(derandomize=True, deadline=None, database=None, max_examples=80)


def verdict(rule, a, b, **keys):
    return decide(setup_of(rule, **keys), {"a": a.tolist(), "b": b.tolist()})[0].verdict


@QUICK
@given(**CASES)
def test_swapping_the_arms_mirrors_the_verdict(seed, effect, **keys):
    a, b = np.random.default_rng(seed).normal([[effect], [0]], size=(2, 12))
    mirror = {"supported": "refuted", "refuted": "supported", "inconclusive": "inconclusive"}
    assert verdict("a.x > b.x", b, a, **keys) == mirror[verdict("a.x > b.x", a, b, **keys)]


@QUICK
@given(scale=st.sampled_from([1e-200, 1e-9, 100.0, 1e200]), **CASES)
def test_rescaling_a_metric_with_its_margin_changes_nothing(scale, seed, effect, **keys):
    a, b = np.random.default_rng(seed).normal([[effect], [0]], size=(2, 12))
    rescaled = verdict(f"a.x - b.x > {0.5 * scale!r}", a * scale, b * scale, **keys)
    assert rescaled == verdict("a.x - b.x > 0.5", a, b, **keys)
