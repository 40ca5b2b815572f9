"""A quick, seeded `make calibrate`."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks import traps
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
    ],
)
def test_on_the_threshold_few_verdicts_are_decisive_but_some_are(metric, over, seeds):
    assert 0 < on_threshold(metric, over, seeds, CLAIMS) <= CEILING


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
