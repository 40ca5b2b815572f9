"""Values at the edges of what floating point can hold."""

import pytest

from claimtest.judge import UnjudgeableError


@pytest.mark.parametrize(("rule", "verdict"), [("> 0.1", "refuted"), ("<= 0.1", "supported")])
def test_unpaired_medians_that_differ_by_just_the_margin_are_on_the_bound(judged, rule, verdict):
    assert 76.4 - 76.3 > 0.1
    a, b = [76.4] * 7 + [76.3], [76.3] * 7 + [76.4]
    assert judged(f"a.x - b.x {rule}", a=a, b=b, over="median", paired=False).verdict == verdict


def test_a_large_count_and_a_half_is_not_taken_for_a_rounded_float32(judged):
    a, b = [4194304.5, 4194305.5], [4194304.0, 4194305.0]
    assert judged("a.x > b.x", a=a, b=b, over="every").verdict == "supported"


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("over", ["mean", "median", "every"])
@pytest.mark.parametrize("rule", ["a.x > b.x", "3 * a.x > 1", "a.x + 1e308 > 0"])
def test_a_sum_that_overflows_is_unjudgeable(judged, rule, over):
    with pytest.raises(UnjudgeableError, match="not a finite number"):
        judged(rule, a=[1.7e308, 1.0, 2.0], b=[-1.7e308, 0.0, 0.0], over=over)
