import re

import pytest

from claimtest.readers.manuscripts.model import TextRun
from claimtest.readers.manuscripts.values import read_values

STYLES = {"^": {"script": "super"}, "_": {"script": "sub"}, "b": {"bold": True}, "u": {"underline": True}}


def read(text, mark="."):
    """`{^...}` is raised, `{_...}` lowered, `{b...}` bold and `{u...}` underlined."""
    found = re.findall(r"\{(.)([^}]*)\}|([^{]+)", text)
    return read_values(
        [TextRun(plain or styled, **STYLES.get(kind, {})) for kind, styled, plain in found], mark
    )


@pytest.mark.parametrize(
    ("text", "value", "step", "unit"),
    [
        ("76.30", 76.3, 0.01, ""),
        ("−0.5", -0.5, 0.1, ""),
        ("– .25", -0.25, 0.01, ""),
        ("15,081,918", 15081918, 1, ""),
        ("50\u2009000", 50000, 1, ""),
        ("81.3 %", 81.3, 0.1, "%"),
        ("2.5x", 2.5, 0.1, "×"),
        ("86M", 86, 1, "M"),
        ("12 ms", 12, 1, "ms"),
        ("1.2 nm", 1.2, 0.1, "nm"),
        ("$3.50", 3.5, 0.01, "$"),
        ("1.2e-3", 0.0012, 0.0001, ""),
        ("1.2×10{^−3}", 0.0012, 0.0001, ""),
        ("1.2 · 10⁻³", 0.0012, 0.0001, ""),
        ("10{^6}", 1e6, 1e6, ""),
        ("76.3{^1}", 76.3, 0.1, ""),
        ("76.3¹", 76.3, 0.1, ""),
    ],
)
def test_a_number_keeps_its_printed_digits_and_its_unit(text, value, step, unit):
    (found,) = read(text)
    assert (found.number.value, found.number.step, found.unit) == (value, step, unit)


@pytest.mark.parametrize(
    "text",
    [
        "76.3 ± 0.4",
        "76.3±0.4%",
        "76.3% ± 0.4%",
        "76.3 (± 0.4)",
        "76.3 (+/- 0.4)",
        "76.3{_±0.4}",
        "76.3{^±.4}",
        "76.3{_0.4}",
        "76.3\n± 0.4",
        "76.3{^†} ± 0.4",
        "76.3 ± 4e-1",
        "(7.63 ± 0.04)×10{^1}",
        "76.3 ± 0.4 (α = 1.3)",
    ],
)
def test_a_spread_is_read_in_each_of_its_forms(text):
    (found,) = read(text)
    assert (found.number.value, found.spread.value) == (76.3, 0.4)


@pytest.mark.parametrize(
    "text", ["5.0 [4.6, 5.5]", "5.0 (4.6–5.5)", "5.0{_[4.6,5.5]}", "5.0{^+0.5}{_−0.4}", "5.0{_-0.4}{^+0.5}"]
)
def test_an_interval_is_read_as_its_two_ends(text):
    (found,) = read(text)
    assert [end.value for end in found.interval] == [4.6, 5.5]


@pytest.mark.parametrize(
    ("text", "other"),
    [
        ("76.3 (0.4)", 0.4),
        ("76.3{^†} (75.1{^‡} )", 75.1),
        ("76.3 (−1.2%)", -1.2),
        ("76.3{_+1.2}", 1.2),
        ("76.3 ↑1.2", 1.2),
    ],
)
def test_a_number_in_brackets_is_not_taken_for_a_spread(text, other):
    (found,) = read(text)
    assert (found.number.value, found.spread, found.bracketed.value) == (76.3, None, other)


def test_each_of_two_values_has_its_own_emphasis_and_position():
    first, second = read("{b86.7} ± 0.1 / {u85.9}")
    assert (first.text, first.bold, first.underline) == ("86.7 ± 0.1", True, False)
    assert (second.text, second.bold, second.underline, second.position) == ("85.9", False, True, 1)
    assert [(value.number.value, value.position) for value in read("–/85.9")] == [(85.9, 1)]


def test_marks_and_bounds_are_kept_apart_from_the_digits():
    (found,) = read("<0.001{^**}")
    assert (found.qualifier, found.number.text, found.marks) == ("<", "0.001", ("**",))


def test_a_decimal_comma_is_read_only_when_asked_for():
    assert read("76,3") == ()
    assert read("76,3 ± 0,4", ",")[0].spread.value == 0.4


@pytest.mark.parametrize(
    "text",
    [
        *(
            "",
            "-",
            "n/a",
            "ResNet-50",
            "3D",
            "32×32",
            "3-1-7",
            "0.1-0.4",
            "1h 30m",
            "1.2.3",
            "12 34",
            "1e999",
        ),
        *("48{b37}", "2.10{^3}"),
        *("2{^8}", "1.2 ± 0.3×10{^-3}", "5 (9, 2)", "3M ± 2K", "1 ± 2 ± 3", "[700, 700, 600]", "\\best 76.3"),
    ],
)
def test_what_is_not_plainly_a_number_has_no_value(text):
    assert read(text) == ()


def test_a_citation_after_a_number_is_a_mark():
    (value,) = read("34.3 [25]")
    assert (value.number.text, value.bracketed, value.marks) == ("34.3", None, ("[25]",))
