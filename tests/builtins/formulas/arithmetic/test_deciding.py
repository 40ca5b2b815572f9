import random
from fractions import Fraction

import pytest

from claimtest.builtins.formulas import decide, validate
from claimtest.builtins.formulas.claims.arithmetic import read_number

ERRORS = "a: 3.08, b: 1.88"
SD = "sqrt(sum((s - mean(s))**2) / 2)"


@pytest.fixture
def check(arguments):
    def run(values, formula, reported, more=""):
        given = arguments(f"values: {{{values}}}, {more}") | {"formula": formula, "reported": reported}
        return decide("arithmetic", given, seed=0)

    return run


@pytest.mark.parametrize(
    ("values", "formula", "reported", "verdict"),
    [
        (ERRORS, "(a - b) / a", "39.01%", "supported"),
        (ERRORS, "(a - b) / a", "41%", "refuted"),
        (ERRORS, "(a - b) / a", "39.22%", "supported"),
        (ERRORS, "(a - b) / a", "39.23%", "refuted"),
        ("a: 3.080, b: 1.880", "(a - b) / a", "39.01%", "refuted"),
        (ERRORS, "100 * (a - b) / a", "39.01%", "supported"),
        (ERRORS, "100 * (a - b) / a", "39.01", "supported"),
        (ERRORS, "100 * (a - b) / a", "0.39%", "refuted"),
        (ERRORS, "(a - b) / a", "39.01", "inconclusive"),
        (ERRORS, "a / b", "1.6×", "supported"),
        ("a: 76.3%, b: 75.9%", "a - b", "0.4", "supported"),
        ("a: 76.3%, b: 75.9%", "a - b", "0.0", "refuted"),
        ("a: 76.3, b: 75.9", "a - b", "0.5%", "supported"),
        ("a: 76.3, b: 76.3", "a - b", "9%", "refuted"),
        ("a: 0.763, b: 0.759", "a - b", "0.4%", "supported"),
        ("a: 76.3%", "100 - a", "23.7%", "supported"),
        ("a: 76.3%", "1 - a", "23.7%", "supported"),
        ("k: 45", "k / 50", "90%", "supported"),
        ("p: 80.1%, r: 70.2%", "2 * p * r / (p + r)", "74.8%", "supported"),
        ("s: [71.2, 68.4, 90.1]", "mean(s)", "76.8", "refuted"),
        ("s: [71.2, 68.4, 90.1]", SD, "11.8", "supported"),
        ("s: [71.2, 71.2, 71.3]", SD, "0.3", "refuted"),
        ("a: 0.5", "a * (1 - a)", "0.252", "refuted"),
        ("a: 0.5", "a * (1 - a)", "0.250", "supported"),
        ("a: 1.0, b: 1.01", "2 / (a - b)", "3.0", "inconclusive"),
        ("a: 0.0", "sign(a)", "0.5", "inconclusive"),
        ("a: -1.0", "log(a)", "0.5", "inconclusive"),
    ],
)
def test_verdicts(check, values, formula, reported, verdict):
    assert check(values, formula, reported)["verdict"] == verdict


def test_a_whole_number_may_be_a_count_or_rounded(check):
    verdicts = [
        check("k: 45, n: 50", "k / n", "91%", more)["verdict"]
        for more in ("", "exact: [k, n]", "rounded: [k, n]")
    ]
    assert verdicts == ["inconclusive", "refuted", "supported"]


def test_the_reason_gives_the_reach_of_rounding_and_names_a_wrong_sign(check):
    reason = check(ERRORS, "(b - a) / a", "39.0%")["reason"]
    assert "-39.22% to -38.7%" in reason
    assert "sign" in reason


@pytest.mark.parametrize(
    ("formula", "reported", "remark"),
    [
        ("2 * k / n", "66.6%", " `66.6%` is 66.667% cut short, not rounded to the nearest digit."),
        ("-2 * k / n", "-0.66", " `-0.66` is -0.6667 cut short, not rounded to the nearest digit."),
        ("k / n", "33.4%", " `33.4%` is 33.33% rounded up, not rounded to the nearest digit."),
        ("2 * k / n", "66.5%", ""),
        ("2 * k / n", "66.8%", ""),
    ],
)
def test_a_number_rounded_the_wrong_way_is_refuted_with_a_remark(check, formula, reported, remark):
    decision = check("k: 100, n: 300", formula, reported, "exact: [k, n]")
    assert decision["verdict"] == "refuted"
    assert decision["reason"].endswith(f"cannot round to `{reported}`.{remark}")


def test_relative_gains_agree_with_their_closed_form(check):
    rng, half = random.Random(0), Fraction(1, 200)
    for _ in range(100):
        a, b = (Fraction(rng.randint(50, 900), 100) for _ in "ab")
        least, most = 100 * (1 - (b + half) / (a - half)), 100 * (1 - (b - half) / (a + half))
        reported = round(rng.choice([least, most]) + Fraction(rng.randint(-3, 3), 100), 2)
        decision = check(f"a: {float(a):.2f}, b: {float(b):.2f}", "(a - b) / a", f"{float(reported):.2f}%")
        assert decision["verdict"] == ("supported" if least - half <= reported <= most + half else "refuted")


@pytest.mark.parametrize(
    ("text", "value", "slack"),
    [
        ("3.10", "3.1", "0.005"),
        ("−0.4", "-0.4", "0.05"),
        ("76.3 %", "76.3", "0.05"),
        ("12,345.6", "12345.6", "0.05"),
        ("3,08", "3.08", "0.005"),
        ("1.2 × 10⁻³", "0.0012", "0.00005"),
    ],
)
def test_numbers_are_read_as_papers_print_them(text, value, slack):
    number = read_number(text)
    assert (number.value, number.slack) == (Fraction(value), Fraction(slack))


@pytest.mark.parametrize(
    ("value", "message"),
    [
        ("3.08 ± 0.1", "mean alone"),
        ("3 px", "units"),
        ("1,234", "ambiguous"),
        *((text, "not a number") for text in ("76.3¹", "76.3₁", "1½", "①", "90,")),
    ],
)
def test_a_doubtful_number_is_named(value, message):
    (fault,) = validate("arithmetic", {"values": {"a": value}, "formula": "a", "reported": "3,08"})
    assert fault.path == ("values", "a")
    assert message in fault.message
