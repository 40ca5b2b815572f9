import pytest


@pytest.fixture
def judged(bench):
    def judged(rule, **arms):
        cells = {
            arm: {"x": dict(zip(("mean", "sd", "n"), cell.split(), strict=True))}
            for arm, cell in arms.items()
        }
        bench.claim(check="summary", arguments=cells, holds_if=rule)
        return bench.one()

    return judged


def test_a_mean_is_rounded_by_its_own_digits(judged):
    assert judged("a.x > b.x", a="76.3 0.02 5", b="76.2 0.02 5").verdict == "inconclusive"
    assert judged("a.x > b.x", a="76.30 0.02 5", b="76.20 0.02 5").verdict == "supported"


def test_a_spread_of_zero_decides_nothing_alone_and_is_noted_beside_another(judged):
    assert judged("a.x > 0.99", a="1.0000 0.0000 25").verdict == "inconclusive"
    beside = judged("a.x > b.x", a="99.9 0.0 5", b="90.0 0.3 5")
    assert (beside.verdict, len(beside.notes)) == ("supported", 1)
    assert "`a.x` has a printed spread of zero" in beside.notes[0]


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [
        ("a.x > 0.5", "inconclusive"),
        ("a.x > 50%", "refuted"),
        ("a.x > 0.5%", "supported"),
        ("a.x > 20", "supported"),
        ("a.x > 0.1", "supported"),
        ("a.x > b.x", "supported"),
        ("a.x > b.x + 0.2", "inconclusive"),
        ("a.x > b.x + 20%", "refuted"),
        # Nobody at 30% can be 50 points ahead, so this is half a point.
        ("a.x - b.x > 0.5", "supported"),
    ],
)
def test_a_number_beside_percentages_decides_only_if_its_readings_agree(judged, rule, verdict):
    assert judged(rule, a="30% 2% 5", b="20% 2% 5").verdict == verdict


def test_both_spellings_are_given(judged):
    reason = judged("a.x > 0.5", a="30% 2% 5").reason
    assert "`0.5%`, for which the claim is supported, or `50%`, for which it is refuted" in reason


@pytest.mark.parametrize("rule", ["a.x > b.x", "b.x < 50%"])
def test_a_share_is_not_compared_with_a_percentage(judged, rule):
    claim = judged(rule, a="30% 2% 5", b="0.75 0.02 5")
    assert claim.verdict == "inconclusive"
    assert "0.75% or 75%" in claim.reason


def test_a_percent_sign_is_refused_where_it_could_be_either_number(bench):
    cells = {arm: {"x": {"mean": "30%", "sd": 2, "n": 5}} for arm in "ab"}
    bench.claim("factor", check="summary", arguments=cells, holds_if="a.x > 110% * b.x")
    bench.claim("measured", seeds=3, holds_if="x > 50%")
    factor, measured = bench.problems()
    assert "could mean 110 or 1.1" in factor
    assert "could mean 50 or 0.5" in measured
