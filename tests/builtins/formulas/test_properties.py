"""What must never happen, on generated formulas and texts."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from claimtest.builtins.formulas import decide, validate
from claimtest.builtins.formulas.claims.arithmetic import read_number
from claimtest.builtins.formulas.claims.reader import ArgumentReader
from claimtest.builtins.formulas.claims.statement import read_statement
from claimtest.builtins.formulas.language.syntax import MathsError
from claimtest.builtins.formulas.proof import symbolic
from claimtest.builtins.formulas.proof.prover import prove
from claimtest.builtins.formulas.search.problem import ScalarProblem

SEEDED = settings(derandomize=True, database=None, deadline=None)

# Each of these is defined for all real x and y.
FORMS = (
    *("({} + {})", "({} - {})", "({} * {})", "({} / (1 + {}**2))", "maximum({}, {})"),
    *("sin({})", "tanh({})", "abs({})", "exp(-{}**2)", "sqrt(1 + {}**2)", "log(2 + cos({}))"),
)
FORMULAS = st.recursive(
    st.sampled_from(["x", "y", "x", "2", "0.5"]),
    lambda inner: st.builds(
        lambda form, a, b: f"({form.format(a, b)})", st.sampled_from(FORMS), inner, inner
    ),
    max_leaves=8,
)
SLIPS = [
    ("+", "-"),
    ("-", "+"),
    ("(x", "(y"),
    ("sin", "cos"),
    ("**2", "**4"),
    ("abs", ""),
    ("0.5", "0.5001"),
    (" * ", " + "),
]
X, Y = np.random.default_rng(0).uniform(-2, 2, (2, 400))


def in_numpy(text):
    with np.errstate(invalid="ignore"):  # a slip may make a formula undefined, and that example is dropped
        return eval(text, {**vars(np), "x": X, "y": Y}) + 0 * X


@st.composite
def planted_errors(draw):
    """A false statement, and its error at each of the points (X, Y), by NumPy."""
    right = draw(FORMULAS)
    old, new = draw(st.sampled_from([slip for slip in SLIPS if slip[0] in right] or SLIPS))
    slipped = right.replace(old, new, 1)
    wrong = draw(st.sampled_from([slipped, slipped, f"-{right}", f"1.0001 * {right}", f"{right} + 1e-6 * y"]))
    errors = in_numpy(wrong) - in_numpy(right)
    relation = draw(st.sampled_from(["=", "<=", ">="]))
    errors = {"=": np.abs(errors), "<=": errors, ">=": -errors}[relation]
    assume(errors.max() > 1e-9)
    return f"{wrong} {relation} {right}", errors


@settings(SEEDED, max_examples=40)
@given(planted_errors())
def test_a_planted_error_is_never_proved_nor_supported_where_it_is_large(claim, planted):
    text, errors = planted
    check, arguments = claim(text, "vars: [x, y]")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(symbolic, "CPU_SECONDS", 0.15)
        # The prover is asked directly, since a counterexample would otherwise hide its mistake.
        assert not prove(ScalarProblem(read_statement(ArgumentReader(), check, arguments)))
        if (errors > 1e-3).mean() > 0.02:
            assert decide(check, arguments, seed=0)["verdict"] == "refuted"


PIECES = [
    *"xuAS()[],:+-*/@^<>=.0129e_'\\{}|% ½²⁻⁰⁄ᵀ₁ᵢⁿ−·⊙⪰α①٣\0\n\u0302\ud800",
    *(
        "**",
        ".T",
        "<=",
        "sum(",
        "norm(",
        "max(",
        "eye(",
        "inv(",
        "psd(",
        "sqrtm(",
        "entrywise(",
        "axis=",
        "None",
    ),
    *("1e308", "pi", "inf", "1,200", "(" * 50, "9" * 70),
]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=12).map("".join) | st.text(max_size=20)
VARIABLES = {
    "x": {},
    "u": {"shape": ["2"]},
    "A": {"shape": ["2", "2"]},
    "S": {"shape": ["2", "2"], "kind": "spd"},
}


@settings(SEEDED, max_examples=400)
@given(TEXTS, st.sampled_from(["{}", "{} <= 1", "psd({})", "max(x, {}) > 0"]))
def test_any_text_is_a_formula_or_gets_a_clear_fault(text, frame):
    for fault in validate("inequality", {"vars": VARIABLES, "holds": frame.format(text)}):
        assert fault.path == ("holds",)
        assert fault.message.isprintable() and len(fault.message) < 600


@settings(SEEDED, max_examples=400)
@given(st.text("0123456789.,' -−+e×^⁻³¹₁½%", max_size=9) | st.text(max_size=20))
def test_any_text_is_a_number_or_gets_a_clear_error(text):
    try:
        number = read_number(text)
    except MathsError as error:
        assert "is not a number" in str(error) and str(error).isprintable()
    else:
        assert number.slack > 0 and (number.value / (2 * number.slack)).denominator == 1
        if set(text) <= set("0123456789.-+e") and not number.decimal_comma:
            assert number.value == Fraction(Decimal(text))
