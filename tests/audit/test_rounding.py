from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimtest.audit import rounding
from claimtest.audit.quotations import numeral

OPERATIONS = [value for value in vars(rounding).values() if isinstance(value, rounding.Operation)]
TRUE_VALUES = st.fractions(Fraction(1, 10), 1000, max_denominator=10**4)


def printed(value, decimals):
    return numeral(f"{float(round(Fraction(value), decimals)):.{decimals}f}")


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(OPERATIONS), TRUE_VALUES, TRUE_VALUES, st.integers(1, 4), st.integers(0, 4))
def test_numbers_that_were_rounded_from_true_ones_always_fit(operation, a, b, decimals, result_decimals):
    values = [a] if operation is rounding.SAME else [a, b]
    result = printed(operation.function(*values), result_decimals)
    assert rounding.fit(operation, [printed(value, decimals) for value in values], result) == "fits"


@pytest.mark.parametrize(
    ("result", "fit"), [("1.20", "fits"), ("1.21", "fits"), ("1.22", "nearly"), ("1.24", "misses")]
)
def test_a_miss_is_told_from_careless_rounding(result, fit):
    assert rounding.fit(rounding.DIFFERENCE, [numeral("3.08"), numeral("1.88")], numeral(result)) == fit


def test_a_divisor_that_may_be_zero_decides_nothing():
    assert rounding.fit(rounding.RATIO, [numeral("3.08"), numeral("0.0")], numeral("7")) is None
