"""Verdicts on each kind of cell, against SciPy's answers."""

import math

import pytest
from scipy import stats


def verdicts(claims):
    return {name: claim.verdict for name, claim in claims.items()}


def welch_p(gap, sd, other_sd, runs):
    return stats.ttest_ind_from_stats(gap, sd, runs, 0, other_sd, runs, equal_var=False).pvalue


def test_each_kind_of_spread_gives_welchs_interval(reviewer, bench):
    reviewer.paper("Method & CIFAR-10", "ResNet-50 & 75.1 ± 0.5", "Ours & 76.3 ± 0.4")
    sds = {"sd": 1, "se": math.sqrt(8), "ci95": math.sqrt(8) / stats.t.ppf(0.975, 7)}
    for spread in sds:
        reviewer.claim(spread, "ours.cifar_10 > resnet_50.cifar_10", runs=8, spread=spread)
    claims = bench.claims()
    for spread, factor in sds.items():
        rule = claims[spread].rules[0]
        assert rule.estimate == pytest.approx(1.2)
        assert welch_p(1.2 - rule.low, 0.4 * factor, 0.5 * factor, 8) == pytest.approx(0.05)
    assert verdicts(claims) == {"sd": "supported", "se": "inconclusive", "ci95": "supported"}
    assert "runs would show it to be true" in claims["se"].reason


def test_a_table_and_a_summary_of_the_same_numbers_agree(reviewer, bench):
    means = [f"{75 + step / 10:.1f}" for step in range(-16, 17)]
    reviewer.paper("Method & Acc", "Base & 75.0 ± 0.5", *(f"M{i} & {m} ± 0.4" for i, m in enumerate(means)))
    for index, mean in enumerate(means):
        reviewer.claim(f"t{index}", f"m{index}.acc > base.acc", runs=3, spread="sd")
        cells = {"ours": {"mean": mean, "sd": "0.4", "n": 3}, "base": {"mean": "75.0", "sd": "0.5", "n": 3}}
        arms = {arm: {"acc": cell} for arm, cell in cells.items()}
        bench.claim(f"s{index}", check="summary", arguments=arms, holds_if="ours.acc > base.acc")
    found = verdicts(bench.claims())
    assert [found[f"t{i}"] for i in range(33)] == [found[f"s{i}"] for i in range(33)]
    assert set(found.values()) == {"supported", "refuted", "inconclusive"}


def test_without_runs_it_says_for_how_many_the_verdict_would_hold(reviewer, bench):
    reviewer.paper(
        "Method & Near & Far", "Base & 75.90 ± 0.50 & 50.0 ± 0.5", "Ours & 76.30 ± 0.40 & 90.0 ± 0.4"
    )
    reviewer.claim("near", "ours.near > base.near", spread="sd")
    reviewer.claim("reversed", "ours.near < base.near", spread="sd")
    reviewer.claim("far", "ours.far > base.far")
    reviewer.claim("never", "ours.near > base.near", spread="se")
    claims = bench.claims()
    fewest = next(runs for runs in range(3, 99) if welch_p(0.39, 0.405, 0.505, runs) < 0.05)
    assert f"supported only for {fewest} runs or more" in claims["near"].reason
    assert f"refuted only for {fewest} runs or more" in claims["reversed"].reason
    assert "for any number of runs from 2" in claims["far"].reason
    assert "would show" not in claims["never"].reason
    assert verdicts(claims) == dict.fromkeys(claims, "inconclusive") | {"far": "supported"}


def test_without_spread_it_gives_the_verdict_of_each_spelling(reviewer, bench):
    reviewer.paper("Method & Acc", "Base & 75.1 ± 0.5", "Ours & 76.3 ± 0.4")
    reviewer.claim("c", "ours.acc > base.acc", runs=8)
    claim = bench.one()
    assert (claim.verdict, claim.rules[0].verdict) == ("inconclusive", "inconclusive")
    assert (
        "with `spread: sd` or `spread: ci95` it is supported; with `spread: se` it is inconclusive"
        in claim.reason
    )


def test_two_ends_count_on_their_own_side_and_only_as_a_named_interval(reviewer, bench):
    reviewer.paper("Method & Acc & Time", "Base & 70.0 [69.0, 71.0] & 3", "Ours & 76.0 [75.6, 79.0] & 4")
    reviewer.claim("low", "ours.acc > 75", spread="ci95")
    reviewer.claim("high", "ours.acc < 78", spread="ci95")
    reviewer.claim("unnamed", "ours.acc > 75")
    reviewer.claim("shown", "ours.time < 9", {"show": "ours.acc"})
    claims = bench.claims()
    assert (claims["low"].rules[0].low, claims["low"].rules[0].high) == pytest.approx((75.6, 79.0))
    assert "with `spread: ci95` it is supported" in claims["unnamed"].reason
    assert verdicts(claims) == dict.fromkeys(claims, "inconclusive") | {
        "low": "supported",
        "shown": "supported",
    }
    reviewer.claim("sd", "ours.acc > 75", spread="sd")
    assert "two ends" in reviewer.refusals()["sd"]


def test_a_verdict_that_needs_students_interval_says_so(reviewer, bench):
    reviewer.paper("Method & Acc", "Base & 75.00 ± 0.50", "Ours & 76.00 ± 0.50")
    reviewer.claim("few", "ours.acc > base.acc", spread="ci95", runs=3)
    reviewer.claim("many", "ours.acc > base.acc", spread="ci95", runs=30)
    warned = {name: "1.96 standard errors" in " ".join(c.notes) for name, c in bench.claims().items()}
    assert warned == {"few": True, "many": False}


def test_brackets_are_a_spread_only_if_the_claim_says_what_it_is(reviewer, bench):
    reviewer.paper(
        "Method & Acc & Gain", "Base & 75.9 (0.5) & 70.0 (-3.0)", "Ours & 76.3 (0.4) & 73.0 (+3.0)"
    )
    reviewer.claim("silent", "ours.acc > base.acc", runs=3)
    reviewer.claim("named", "ours.acc > base.acc", runs=3, spread="sd")
    reviewer.claim("signed", "ours.gain > base.gain", runs=3, spread="sd")
    claims = bench.claims()
    assert {name: (claim.verdict, claim.evidence) for name, claim in claims.items()} == {
        "silent": ("supported", "exact"),
        "named": ("inconclusive", "statistical"),
        "signed": ("supported", "exact"),
    }
    assert "only if the claim has `spread`" in claims["silent"].notes[0]


BARE = {
    "ours.a > base.a": "supported",
    "ours.a < base.a": "refuted",
    "ours.b > base.b": "inconclusive",
    "ours.b >= base.b": "supported",
    "ours.c > base.c": "inconclusive",
    "ours.a - base.a >= 0.1": "supported",
    "ours.a - base.a > 0.1": "inconclusive",
    "ours.a > 1.1 * base.a": "refuted",
    "ours.p < 0.01": "supported",
    "ours.p < 0.005": "inconclusive",
    "ours.p < base.p": "supported",
    "ours.p > base.p": "refuted",
    "ours.time > 100": "supported",
    "ours.time < 500": "inconclusive",
    "base.time < 500": "inconclusive",
}


def test_bare_numbers_and_bounds_are_compared_as_printed(reviewer, bench):
    reviewer.paper(
        "Method & A & B & C & P & Time",
        r"Base & 76.1 & 0.90 & 76 & 0.04 & $\approx 30$",
        r"Ours & 76.3$^\dagger$ & 0.91 & 76.4 & $<0.01$ & $>100$",
    )
    for index, rule in enumerate(BARE):
        reviewer.claim(f"c{index}", rule)
    claims = bench.claims()
    assert {rule: claims[f"c{index}"].verdict for index, rule in enumerate(BARE)} == BARE
    assert all("shows nothing about noise" in claim.reason for claim in claims.values())
    assert "is 0.2 (0.1 to 0.3 before rounding)" in claims["c0"].reason
    assert "what a mark means" in claims["c0"].notes[0]


def test_a_cell_with_no_spread_beside_one_that_has_it_is_a_fixed_figure(reviewer, bench):
    reviewer.paper("Method & Acc", "Base & 75.0", "Ours & 76.3 ± 0.4", "Flat & 80.0 ± 0.0")
    reviewer.claim("mixed", "ours.acc > base.acc", runs=5, spread="sd")
    reviewer.claim("ignored", "ours.acc > 76.2", spread="ignore")
    reviewer.claim("zero", "flat.acc > base.acc", runs=5, spread="sd")
    claims = bench.claims()
    rule = claims["mixed"].rules[0]
    assert (rule.low, rule.high) == pytest.approx(stats.t.interval(0.95, 4, 1.3, 0.4 / math.sqrt(5)))
    assert "(`base.acc`), so this shows nothing about their noise" in claims["mixed"].reason
    assert verdicts(claims) == {"mixed": "supported", "ignored": "supported", "zero": "inconclusive"}


def test_a_bare_accuracy_gets_its_binomial_interval(reviewer, bench):
    reviewer.paper("Method & Acc & Share & Size", "Base & 75.5 & 0.700 & 250", "Ours & 76.3 & 0.763 & 300")
    reviewer.claim("one", "ours.acc > 75", items=10000)
    reviewer.claim("few", "ours.acc > base.acc", items=10000)
    reviewer.claim("many", "ours.acc > base.acc", items=1000000)
    reviewer.claim("either", "ours.share > base.share", items=10000)
    reviewer.claim("share", "ours.share > base.share", items=10000, scale="share")
    reviewer.claim("both", "ours.share > 0.2", items=10000)
    claims = bench.claims()
    exact = stats.binomtest(7630, 10000).proportion_ci()
    assert (claims["one"].rules[0].low, claims["one"].rules[0].high) == pytest.approx(
        [100 * end for end in exact]
    )
    assert "items would show it to be true" in claims["few"].reason
    assert (
        "`scale: percent` it is inconclusive; with `scale: share` it is supported" in claims["either"].reason
    )
    undecided = dict.fromkeys(["few", "either"], "inconclusive")
    assert verdicts(claims) == dict.fromkeys(claims, "supported") | undecided
    reviewer.claim("size", "ours.size > base.size", items=100)
    assert "`items` is for accuracies from 0 to 100" in reviewer.refusals()["size"]


def test_a_share_in_a_rule_is_not_taken_for_a_percentage(reviewer, bench):
    reviewer.paper(
        "Method & Acc (%) & Top-5 & 10% labels", "Base & 70.0 & 80.0% & 60.0", "Ours & 76.3 & 85.0% & 65.0"
    )
    rules = {"heading": "ours.acc > 0.9", "cell": "ours.top_5 > 0.9", "signed": "ours.acc > 90%"}
    for name, rule in (rules | {"no-unit": "ours._10_labels > 0.9"}).items():
        reviewer.claim(name, rule)
    expected = {
        "heading": "inconclusive",
        "cell": "inconclusive",
        "signed": "refuted",
        "no-unit": "supported",
    }
    assert verdicts(bench.claims()) == expected


def test_units_are_converted_where_that_is_certain_and_refused_elsewhere(reviewer, bench):
    reviewer.paper(
        "Method & Size & Time & Memory", "Base & 1.2B & 2.0 s & 1.0 GB", "Ours & 86M & 150 ms & 990 MB"
    )
    reviewer.claim("size", "ours.size < base.size")
    reviewer.claim("ten", "10 * ours.time < base.time")
    reviewer.claim("hundred", "100 * ours.time < base.time")
    assert verdicts(bench.claims()) == {"size": "supported", "ten": "supported", "hundred": "refuted"}
    reviewer.claim("bytes", "ours.memory < base.memory")
    reviewer.claim("margin", "every_row.size < 100")
    reviewer.claim("in-full", "ours.size < 50000000")
    refusals = reviewer.refusals()
    assert "no factor between these units is certain" in refusals["bytes"]
    assert "the rule's 100 could be in either unit" in refusals["margin"]
    assert "write 50 for 5e+07" in refusals["in-full"]
