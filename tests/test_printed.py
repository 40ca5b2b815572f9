from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimtest.printed import MAX_LENGTH, readings


@pytest.mark.parametrize(
    ("text", "mark", "value", "half_unit", "unit"),
    [
        ("3.10", ".", "3.1", "0.005", ""),
        ("3,10", ",", "3.1", "0.005", ""),
        (".5", ".", "0.5", "0.05", ""),
        ("5.", ".", "5", "0.5", ""),
        ("−0.4", ".", "-0.4", "0.05", ""),
        (" – 0.4 ", ".", "-0.4", "0.05", ""),
        ("+76.3 %", ".", "76.3", "0.05", "%"),
        ("76.3\\%", ".", "76.3", "0.05", "%"),
        ("2.5x", ".", "2.5", "0.05", "×"),
        ("12,345.6", ".", "12345.6", "0.05", ""),
        ("12\u202f345,6", ",", "12345.6", "0.05", ""),
        ("12’345.6", ".", "12345.6", "0.05", ""),
        ("1.234.567", ",", "1234567", "0.5", ""),
        ("0,123", ",", "0.123", "0.0005", ""),
        ("1.234e5", ".", "123400", "50", ""),
        ("1.2E−03", ".", "0.0012", "0.00005", ""),
        ("1.2 × 10⁻³", ".", "0.0012", "0.00005", ""),
        ("1,2·10^3", ",", "1200", "50", ""),
        ("𝟕𝟔.𝟑", ".", "76.3", "0.05", ""),
        ("７６．３％", ".", "76.3", "0.05", "%"),
    ],
)
def test_a_number_with_one_reading(text, mark, value, half_unit, unit):
    ((found_mark, number),) = readings(text).items()
    assert (found_mark, number.unit) == (mark, unit)
    assert (number.value, number.half_unit) == (Fraction(value), Fraction(half_unit))
    assert float(number) == float(value)


@pytest.mark.parametrize(
    ("text", "point", "comma"),
    [("1,234", 1234, 1.234), ("-75.125", -75.125, -75125), ("12", 12, 12), ("1 234", 1234, 1234)],
)
def test_both_readings_are_given_with_the_point_first(text, point, comma):
    assert [(mark, float(number)) for mark, number in readings(text).items()] == [(".", point), (",", comma)]


def test_a_reading_says_how_it_was_printed():
    found = readings("1,234")
    assert (found["."].grouped, found["."].decimals) == (True, 0)
    assert (found[","].grouped, found[","].decimals) == (False, 3)
    assert (readings("1e0")["."].power, readings("1")["."].power) == (0, None)


@pytest.mark.parametrize(
    "text",
    [
        *("", ".", "-", "%", "e5", "n/a", "nan", "inf", "1_000", "0x10", "1,23,456", "1,234 567", "1.2.3"),
        *("76.3¹", "76.3₁", "10³", "½", "1½", "①", "٣", "76.3*", "76.3 ± 0.4", "2×103", "5 ms", "1e99999"),
        "1" * (MAX_LENGTH + 1),
    ],
)
def test_anything_else_has_no_reading(text):
    assert readings(text) == {}


@settings(derandomize=True, database=None, deadline=None)
@given(st.integers(-(10**12), 10**12), st.integers(1, 6), st.sampled_from([".,", ",.", ", ", ".'", "."]))
def test_a_formatted_number_reads_back(digits, decimals, marks):
    number = Decimal(digits).scaleb(-decimals)
    text = f"{number:,.{decimals}f}".translate({ord("."): marks[0], ord(","): marks[1:]})
    read = readings(text)[marks[0]]
    assert (read.value, read.half_unit) == (Fraction(number), Fraction(1, 2 * 10**decimals))


@settings(derandomize=True, database=None, deadline=None, max_examples=300)
@given(st.text("0123456789.,' -−+eE×x^⁻³%", max_size=10) | st.text())
def test_any_text_gives_readings_or_none(text):
    for number in readings(text).values():
        assert number.value == Fraction(Decimal(number.plain))
        assert number.half_unit == Fraction(10) ** Decimal(number.plain).as_tuple().exponent / 2
