"""Floating-point rounding is never taken for a measurement, nor a measurement for rounding."""

import numpy as np
import pytest

SWEEP = {"swept": "n", "sweep": (1.0, 2.0, 4.0, 8.0)}
RIGHT = np.array([300, 450, 700, 850]) + np.random.default_rng(0).integers(0, 40, size=(30, 1))


@pytest.mark.parametrize("trend", ["spearman", "slope"])
@pytest.mark.parametrize("dtype", [np.float64, np.float32])
def test_a_gap_that_is_the_same_at_every_size_has_no_trend(judged, trend, dtype):
    a, b = (((RIGHT + extra) / 1000).astype(dtype).tolist() for extra in (25, 0))
    assert len(np.unique(np.subtract(a, b))) > 1
    judgement = judged(f"{trend}(a.x - b.x, n) > 0", a=a, b=b, **SWEEP)
    assert (judgement.verdict, set(judgement.rules[0].points)) == ("inconclusive", {0})


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ([1.7e308, 1.6e308, 1.65e308], [1e308, 1.1e308, 1.02e308]),
        ([1e16 + 2, 1e16 + 4, 1e16 + 8], [1e16, 1e16 + 2, 1e16 + 6]),
        ([3e-300, 5e-300, 7e-300], [2e-300, 4e-300, 6e-300]),
    ],
)
def test_a_real_difference_survives_at_any_size(judged, a, b):
    assert judged("a.x > b.x", a=a, b=b, over="every").verdict == "supported"


@pytest.mark.parametrize(("rule", "verdict"), [("x <= 0.1", "supported"), ("x > 0.1", "refuted")])
@pytest.mark.parametrize("value", [float(np.float32(0.1)), 0.3 - 0.2])
def test_a_value_that_only_rounding_keeps_from_its_bound_is_on_it(judged, rule, verdict, value):
    judgement = judged(rule, [value] * 2, seeds=None)
    assert judgement.verdict == verdict
    assert "floating-point rounding" in judgement.notes[0]


def test_a_bound_that_is_a_difference_has_the_rounding_of_its_parts(judged):
    assert 76.4 - 76.3 > 0.1
    assert judged("x >= 76.4 - 76.3", [0.1] * 2, seeds=None).verdict == "supported"


def test_a_double_just_past_its_bound_is_past_it(judged):
    assert judged("x <= 0.1", [0.100000001] * 2, seeds=None).verdict == "refuted"


def test_a_margin_finer_than_the_rounding_is_taken_literally(judged):
    equal = np.float32([0.7, 0.3]).tolist()
    assert judged("a.x - b.x < 1e-9", a=equal, b=equal, over="every").verdict == "supported"


def test_half_precision_scalars_are_the_decimals_that_they_stand_for(bench):
    bench.check("half", "import numpy as np\ndef f(trial):\n    return {'x': np.float16(0.1)}")
    bench.claim(check="half:f", holds_if="x >= 0.1")
    assert bench.one().verdict == "supported"
