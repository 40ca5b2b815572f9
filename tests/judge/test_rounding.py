"""Values at the edges of what floating point can hold."""

import pytest

from claimtest.judge import UnjudgeableError


@pytest.mark.parametrize(("rule", "verdict"), [("> 0.1", "refuted"), ("<= 0.1", "supported")])
def test_unpaired_medians_that_differ_by_just_the_margin_are_on_the_bound(judged, rule, verdict):
    assert 76.4 - 76.3 > 0.1
    a, b = [76.4] * 7 + [76.3], [76.3] * 7 + [76.4]
    assert judged(f"a.x - b.x {rule}", a=a, b=b, over="median", paired=False).verdict == verdict
