import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimtest.model.verdicts import RuleResult
from claimtest.report.numbers import Scale, estimate_text, number

FLOATS = st.floats(allow_nan=False, allow_infinity=False)


def result(estimate, low=None, high=None, above=None):
    return RuleResult(
        rule="", quantity="", verdict="supported", estimate=estimate, low=low, high=high, above=above
    )


@pytest.mark.parametrize(
    ("value", "text"),
    [(0.30000000000000004, "0.3"), (-0.0, "0"), (-2.5e-9, "−2.5e−9"), (123456, "123,500"), (1200, "1200")],
)
def test_number(value, text):
    assert number(value) == text


@pytest.mark.parametrize(
    ("given_", "texts"),
    [
        ((0.91234, 0.9051, 0.9196), ("0.912", "0.905 to 0.920")),
        ((0.02, 0.010004, 0.03, 0.01), ("0.020000", "0.010004 to 0.030000")),
        ((3e-9, 2.1e-9, 3.9e-9), ("3e−9", "2.1e−9 to 3.9e−9")),
        ((1.0000001, None, None, 1), ("1.0000001", "")),
        ((None,), ("–", "")),
    ],
)
def test_the_width_and_the_margin_set_the_digits(given_, texts):
    assert estimate_text(result(*given_)) == texts


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(FLOATS, min_size=3, max_size=3).map(sorted), FLOATS)
def test_rounding_never_carries_a_number_across_the_margin(values, margin):
    estimate, interval = estimate_text(result(values[1], values[0], values[2], margin))
    low, high = interval.split(" to ")
    for value, text in zip(values, (low, estimate, high), strict=True):
        read = float(text.replace("−", "-").replace(",", "").replace("∞", "inf"))
        assert (read > margin, read < margin) == (value > margin, value < margin)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.lists(st.floats(), max_size=4), st.booleans())
def test_any_values_give_an_axis_with_a_few_ticks_in_order(values, log):
    scale = Scale.around(values, log=log)
    places = [scale.at(tick) for tick in scale.ticks()]
    assert 1 <= len(places) <= 6
    assert places == sorted(places)
