import pytest
from scipy import stats

from claimtest import api

BASE = {"arguments": {"shift": 50}, "seeds": 4, "holds_if": "x > 0"}


def control(shift, verdict="refuted"):
    return {"with": {"shift": shift}, "verdict": verdict}


def test_a_control_must_give_its_known_verdict(bench):
    for name, shift in {"passes": -50, "opposite": 60, "undecided": 0}.items():
        bench.claim(name, **BASE, control=control(shift))
    bench.claim("alike", **BASE, control=control(60, "supported"))
    bench.claim("none", **BASE)
    bench.claim("witness", **BASE, over="some", control=control(-50))
    results = bench.verify()
    claims = {claim.id[2:]: claim for claim in results.claims}
    assert {name: (claim.verdict, claim.control) for name, claim in claims.items()} == {
        "passes": ("supported", "refuted"),
        "opposite": ("invalid", "supported"),
        "undecided": ("inconclusive", "inconclusive"),
        "alike": ("supported", "supported"),
        "none": ("supported", None),
        "witness": ("supported", "inconclusive"),
    }
    assert "same verdict as the claim" in claims["alike"].notes[0]
    assert [claim.id for claim, _ in results.failures()] == ["p/opposite"]


def test_a_claim_runs_only_once_what_it_requires_is_supported(bench):
    bench.claim("true", **BASE)
    bench.claim("false", **BASE | {"holds_if": "x < 0"})
    bench.claim("after-true", **BASE, requires=["true"])
    bench.claim("after-false", **BASE | {"arguments": {"shift": 7}}, requires=["false"])
    results = bench.verify("after-*")
    assert [claim.verdict for claim in results.claims] == ["skipped", "supported", "refuted", "supported"]
    assert results.claims[0].reason == "It requires `p/false`, which is refuted."
    assert results.trials.run == 4


def test_assumptions_vary_one_at_a_time_and_can_make_a_concern_mixed(bench):
    bench.write(
        "claims/p/paper.yaml", "concerns: {a: {text: A}, b: {text: B}, c: {text: C, untestable: Style}}"
    )
    keys = {"seeds": 4, "holds_if": "x > 0"}
    bench.claim("fragile", **keys, assumptions={"shift": [50, -50], "noise": [1, 2]}, concerns=["a"])
    bench.claim("sturdy", **keys, assumptions={"shift": [50, 0]}, concerns=["b"], by="reviewer")
    results = bench.verify()
    fragile, sturdy = results.claims
    assert (fragile.verdict, fragile.fragile, sturdy.fragile) == ("supported", True, False)
    assert [(row.assumption, row.value, row.verdict) for row in fragile.assumptions] == [
        ("shift", "50", "supported"),
        ("shift", "-50", "refuted"),
        ("noise", "1", "supported"),
        ("noise", "2", "supported"),
    ]
    assert [concern.outcome for concern in results.papers[0].concerns] == ["mixed", "upheld", "untestable"]


@pytest.mark.parametrize("keys", [{"control": control(-50)}, {"assumptions": {"shift": [50, -50]}}])
def test_an_error_in_a_control_or_under_an_assumption_is_the_claims(bench, keys):
    bench.check(
        "picky", "import math\ndef f(trial, *, shift): return {'x': math.sqrt(shift) + trial.rng.random()}"
    )
    bench.claim(**BASE | keys, check="picky:f")
    assert bench.one().verdict == "error"
    assert "math domain error" in (bench.root / "reports/p/c.html").read_text()


def test_a_seed_range_stops_once_decided(bench):
    bench.claim("clear", **BASE | {"seeds": {"min": 3, "max": 20}})
    bench.claim("close", seeds={"min": 3, "max": 20}, holds_if="x > 0")
    results = bench.verify(jobs=2)
    assert [(claim.verdict, claim.rules[0].n) for claim in results.claims] == [
        ("supported", 3),
        ("inconclusive", 20),
    ]
    assert results.trials.run == 23


def test_a_coarse_metric_that_agrees_on_two_seeds_is_not_taken_for_exact(bench):
    source = "def f(trial): return {'x': 0.5 + (trial.rng.random() < 2 and trial.seed > 3)}"
    bench.check("coarse", source + "\ndef exact(trial): return {'x': 0.5}")
    bench.claim("coarse", check="coarse:f", holds_if="x < 1")
    bench.claim("exact", check="coarse:exact", holds_if="x < 1")
    assert [(c.verdict, c.trials) for c in bench.verify().claims] == [("inconclusive", 8), ("supported", 2)]


def test_cases_sweeps_and_show(bench):
    bench.claim(
        sweep={"shift": [30, 10, 20]},
        for_each={"noise": [0.01, 900]},
        seeds=4,
        holds_if="0.9 < slope(x, shift) < 1.1",
        show=["x - shift"],
    )
    quiet, loud = bench.verify().claims
    assert (quiet.id, quiet.verdict, loud.verdict) == ("p/c[noise=0.01]", "supported", "inconclusive")
    (curve,) = quiet.curves
    assert curve.values == [10, 20, 30]
    assert [point.estimate for point in curve.series[0].estimates] == pytest.approx([10, 20, 30], abs=0.1)
    assert [shown.estimate for shown in quiet.shown] == pytest.approx([0, 0, 0], abs=0.1)


def test_with_a_pattern_other_claims_keep_their_place(bench):
    bench.claim("a", **BASE)
    bench.verify()
    for name, shift in {"b": 60, "c": 70}.items():
        bench.claim(name, **BASE | {"arguments": {"shift": shift}})
    for use_cache in (True, False):
        results = bench.verify("b", use_cache=use_cache)
        assert [claim.verdict for claim in results.claims] == ["supported", "supported", "skipped"]
        assert (results.trials.run, results.trials.cached) == (4, 0)


def test_cheap_claims_come_first_once_their_cost_is_known(bench, command):
    bench.check("timed", "import time\ndef f(trial, *, wait):\n    time.sleep(wait)\n    return {'x': 1}")
    for name, wait in {"a-slow": 0.3, "b-fast": 0}.items():
        bench.claim(name, check="timed:f", arguments={"wait": wait}, holds_if="x > 0")
    bench.verify()
    slow, fast = api.dry_run(workspace=bench.root, use_cache=False)
    assert (slow.to_run, slow.seconds >= 0.6, fast.seconds < slow.seconds) == (2, True, True)
    output = command("verify", "--no-cache", "--jobs", "1")[1]
    assert output.index("p/b-fast") < output.index("p/a-slow")


def summary(ours, base):
    return {
        "ours": {"x": dict(zip(("mean", "sd", "n"), ours, strict=True))},
        "base": {"x": dict(zip(("mean", "sd", "n"), base, strict=True))},
    }


def test_a_printed_table_is_judged_by_welch_and_within_its_rounding(bench):
    bench.claim(
        "a", check="summary", arguments=summary((76.3, 0.4, 3), (75.9, 0.5, 3)), holds_if="ours.x > base.x"
    )
    bench.claim(
        "b", check="summary", arguments=summary((0.91, 0.01, 99), (0.9, 0.01, 99)), holds_if="ours.x > base.x"
    )
    bench.claim(
        "c", check="summary", arguments=summary((78.3, 0.4, 3), (75.9, 0.5, 5)), holds_if="ours.x > base.x"
    )
    close, rounded, clear = bench.verify().claims
    test = stats.ttest_ind_from_stats(76.3 - close.rules[0].low, 0.4, 3, 75.9, 0.5, 3, equal_var=False)
    assert (close.verdict, test.pvalue) == ("inconclusive", pytest.approx(0.05))
    assert (rounded.verdict, rounded.seeds_needed, "digits are too few" in rounded.reason) == (
        "inconclusive",
        None,
        True,
    )
    assert clear.verdict == "supported"


def test_rows_of_a_results_file_are_paired_by_seed_and_not_by_order(bench):
    bench.write("runs.csv", "arm,seed,x\na,1,11\na,2,21.5\na,3,31.2\nb,3,30\nb,1,10\nb,2,20\n")
    arguments = {"file": "runs.csv", "seed_column": "seed", "arm_column": "arm"}
    bench.claim(check="results", arguments=arguments, holds_if="a.x > b.x")
    assert bench.one().rules[0].points == pytest.approx([1, 1.5, 1.2])


def test_the_curve_of_a_logged_metric_shows_geometric_means(bench):
    bench.check("power", "def f(trial, *, n): return {'x': n**2 * 10.0**trial.seed}")
    bench.claim(check="power:f", sweep={"n": [1, 3]}, seeds=3, holds_if="slope(log(x), log(n)) > 1.9")
    (curve,) = bench.one().curves
    assert [point.estimate for point in curve.series[0].estimates] == pytest.approx([10, 90])
    assert (curve.log_x, curve.log_y, curve.series[0].estimates[0].low > 0) == (True, True, True)
