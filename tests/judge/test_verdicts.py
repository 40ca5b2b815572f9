import numpy as np
import pytest
from scipy import stats

from claimtest.judge import UnjudgeableError, concern_outcome

NOISE = np.array([-1.2, -0.5, 0.1, 0.6, 1.0])


@pytest.mark.parametrize(
    ("rule", "shift", "expected"),
    [
        ("x > 0", 3, "supported"),
        ("x > 0", -3, "refuted"),
        ("x > 0", 0.5, "inconclusive"),
        ("-2 < x < 2", 0, "supported"),
        ("-2 < x < 2", 4, "refuted"),
        ("-0.5 < x < 0.5", 0, "inconclusive"),
    ],
)
def test_a_verdict_needs_the_whole_interval(judged, rule, shift, expected):
    assert judged(rule, NOISE + shift).verdict == expected


def test_refuting_is_corrected_for_the_number_of_rules_and_support_is_not(judged):
    marginal = NOISE + 1.02 * stats.t.ppf(0.975, 4) * stats.sem(NOISE)
    assert judged("a.x < 0", a=marginal).verdict == "refuted"
    assert judged(["a.x < 0", "b.x < 9"], a=marginal, b=NOISE).verdict == "inconclusive"
    assert judged(["a.x > 0", "b.x < 9"], a=marginal, b=NOISE).verdict == "supported"


@pytest.mark.parametrize(("over", "values", "needed"), [("mean", [9.0], 2), ("median", NOISE + 9, 6)])
def test_too_few_seeds_say_how_many_are_needed(judged, over, values, needed):
    judgement = judged("x > 0", values, over=over)
    assert (judgement.verdict, judgement.seeds_needed, judgement.rules[0].low) == (
        "inconclusive",
        needed,
        None,
    )
    assert f"at least {needed} seeds" in judgement.reason


def test_the_seeds_needed_are_the_fewest_that_would_decide(judged):
    needed = judged("x > 0", NOISE + 0.3).seeds_needed
    half = [stats.t.ppf(0.975, n - 1) * NOISE.std(ddof=1) / np.sqrt(n) for n in (needed - 1, needed)]
    assert half[0] > 0.3 > half[1]


def test_a_perfect_rate_needs_its_exact_count(judged):
    assert judged("x > 0.9", [1.0] * 10, over="rate").seeds_needed == np.ceil(np.log(0.025) / np.log(0.9))


@pytest.mark.parametrize("over", ["mean", "median"])
def test_a_check_that_ignores_its_seed_decides_nothing(judged, over):
    judgement = judged("x > 0", [0.7] * 8, over=over)
    assert (judgement.verdict, judgement.rules[0].low) == ("inconclusive", None)
    assert "ignoring its seed" in judgement.notes[0]


def test_equal_differences_decide_no_mean_and_point_to_what_they_can_decide(judged):
    a, b = np.arange(6) + 0.1, np.arange(6)
    judgement = judged("a.x - b.x > 0.05", a=a, b=b)
    assert (judgement.verdict, judgement.rules[0].low) == ("inconclusive", None)
    assert "`over: every` or `over: median`" in judgement.reason
    assert [judged("a.x - b.x > 0.05", a=a, b=b, over=over).verdict for over in ("every", "median")] == 2 * [
        "supported"
    ]


def test_a_mean_of_few_seeds_says_what_it_assumes(judged):
    assert "roughly normal" in judged("x > 0", NOISE + 9).reason
    assert "roughly normal" not in judged("x > 0", np.linspace(8, 9, 40)).reason
    assert "roughly normal" not in judged("x > 0", np.linspace(8, 9, 6), over="median").reason


@pytest.mark.parametrize(
    ("rule", "words"),
    [
        ("x >= 2", "at least 2"),
        ("x ≥ 2", "at least 2"),
        ("2 <= x", "at least 2"),
        ("1 < x <= 2", "above 1 and at most 2"),
    ],
)
def test_a_bound_that_may_be_touched_is_worded_so(judged, rule, words):
    assert judged(rule, [2.0, 2.0], seeds=None).reason == f"`x` is 2, {words} as claimed."


def test_an_outlier_and_a_binary_metric_get_advice(judged):
    assert judged("x > 0", NOISE).notes == []
    (outlier,) = judged("x > 0", [*NOISE, 80]).notes
    assert outlier.startswith("Seed 5 is an outlier")
    assert "over: median" in outlier
    assert "over: rate" in judged("x > 0.5", [1.0, 0.0, 1.0]).notes[0]


def test_one_failing_seed_refutes_every_and_support_has_a_bound(judged):
    refuted = judged("x < 0.8", NOISE, over="every")
    assert (refuted.verdict, refuted.evidence) == ("refuted", "counterexample")
    assert refuted.reason.startswith("On seed 4, `x` is 1, not below 0.8")
    bound = stats.binomtest(0, 5, alternative="less").proportion_ci().high
    assert f"at most {100 * bound:.1f}%" in judged("x < 2", NOISE, over="every").reason


def test_a_single_seed_is_given_no_bound(judged):
    assert judged("x < 2", [1.0], over="every").reason.startswith(
        "The claim holds on the one seed that was tried"
    )
    assert judged("x > 2", [1.0], over="some").reason.startswith(
        "The claim fails on the one seed that was tried"
    )


def test_some_needs_one_seed_on_which_all_rules_hold(judged):
    assert judged("x > 0.8", NOISE, over="some").verdict == "supported"
    assert judged(["x > 0.8", "x < -1"], NOISE, over="some").verdict == "inconclusive"


def test_rounding_in_a_rules_own_arithmetic_does_not_decide_it(judged):
    assert 5.1 - 1.1 < 4
    assert judged("a.x - b.x >= 4", a=[5.1, 6], b=[1.1, 1], over="every").verdict == "supported"
    assert judged("a.x - b.x < 4", a=[5.1, 5.1], b=[1.1, 1.1], seeds=None).verdict == "refuted"


def test_without_seeds_only_equal_numbers_are_exact(judged):
    assert judged("x > 0", [3.0, 3.0], seeds=None).evidence == "exact"
    assert judged("x > 0", [3.0, 3.1], seeds=None).verdict == "inconclusive"
    assert judged("x > 0", [1.0, 1.0], seeds=None, drew=True).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("rule", "values", "keys", "expected"),
    [
        ("log(x) > 0", NOISE[::-1], {}, "not a finite number on seed 3"),
        ("min(1 / x, 5) > 0", [1.0, 0.0], {}, "not a finite number on seed 1"),
        ("y > 0", NOISE, {}, "`y` is missing on seed 0"),
        ("x > 0.5", NOISE, {"over": "rate"}, "needs 0 or 1"),
        ("x > 0", [[1.0], [1.0, 2.0]], {"unit": "item"}, "1 items in one trial and 2 in another"),
        ("x > 0", [[1.0], [2.0]], {}, "needs `unit: item`"),
        (
            "slope(x, log(n)) > 0",
            [[1.0, 2.0]] * 2,
            {"swept": "n", "sweep": (0.0, 1.0)},
            "not a finite number",
        ),
    ],
)
def test_no_seed_is_dropped(judged, rule, values, keys, expected):
    with pytest.raises(UnjudgeableError, match=expected):
        judged(rule, values, **keys)


@pytest.mark.parametrize(
    ("claims", "expected"),
    [
        ([("authors", "refuted", False), ("reviewer", "supported", False)], "upheld"),
        ([("authors", "supported", False), ("reviewer", "refuted", False)], "answered"),
        ([("authors", "supported", False), ("reviewer", "supported", False)], "mixed"),
        ([("authors", "supported", True)], "mixed"),
        ([("authors", "supported", False), ("authors", "inconclusive", False)], "partly answered"),
        ([("reviewer", "supported", False), ("authors", "skipped", False)], "partly upheld"),
        ([("authors", "inconclusive", False), ("authors", "invalid", False)], "open"),
        ([], "open"),
    ],
)
def test_a_concerns_outcome(claims, expected):
    assert concern_outcome(claims, untestable=False) == expected


def test_a_reason_has_digits_enough_to_tell_the_estimate_from_its_bound(judged):
    assert (
        judged("x > 1.00001", [1.000012] * 2, seeds=None).reason
        == "`x` is 1.000012, above 1.00001 as claimed."
    )
    assert (
        judged("x > log(0.9)", [-8.333e-5] * 2, seeds=None).reason
        == "`x` is -0.0000833, above -0.105 as claimed."
    )
