"""Any text gives a rule or a `RuleError`, and any rule on finite numbers a verdict or an `UnjudgeableError`."""

import signal
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.simulation import sample_of, setup_of
from claimtest import judge
from claimtest.model.rules import RuleError
from tests.properties.effort import examples

pytestmark = pytest.mark.filterwarnings("error")

NUMBERS = ["0", "1", "2", "0.5", "0.1", "1e-9", "1e308", "5e-324", "1e200"]
METRICS = ["a.x", "b.x", "a.x", "b.x", "n"]
OPERATORS = '+ - * / ** ( ) , < <= > >= = % . " ` − ≥ ½ ² ٣ e log abs min max slope at'
WORDS = [*NUMBERS, *METRICS, *OPERATORS.split()]
SIGNS = st.sampled_from(["<", "<=", ">", ">="])
CPU_SECONDS = 5


def _compound(parts):
    forms = ["({} + {})", "({} - {})", "({} * {})", "({} / {})", "({} ** {})", "min({}, {})", "max({}, {})"]
    forms += ["slope({}, {})", "spearman({}, {})", "slope({}, n)", "spearman({}, n)", "at({}, 2)"]
    forms += ["log({})", "abs({})", "-{}"]
    return st.builds(str.format, st.sampled_from(forms), parts, parts)


EXPRESSIONS = st.recursive(st.sampled_from(METRICS) | st.sampled_from(NUMBERS), _compound, max_leaves=5)
RULES = st.one_of(
    st.builds("{} {} {}".format, EXPRESSIONS, SIGNS, EXPRESSIONS),
    st.builds("{} < {} <= {}".format, EXPRESSIONS, EXPRESSIONS, EXPRESSIONS),
)
NESTED = st.builds(
    lambda form, depth: form[0] * depth + "a.x - b.x" + form[1] * depth + " < 1",
    st.sampled_from([("abs(", ")"), ("(", ")"), ("-", ""), ("max(a.x, ", ")"), ("2 ** ", ""), ("", " * 2")]),
    st.sampled_from([5, 14, 28, 140, 5000]),
)
TEXTS = st.text() | st.lists(st.sampled_from(WORDS), max_size=12).map(" ".join) | RULES | NESTED
DESIGNS = st.fixed_dictionaries(
    {
        "over": st.sampled_from(["mean", "mean", "median", "rate", "every", "some"]),
        "paired": st.booleans(),
        "seeds": st.sampled_from([None, 1, 2, 3, 9]),
        "sweep": st.sampled_from([(1.0, 2.0), (2.0,), (0.0, 2.0, 1e300)]),
    }
)
VALUES = [
    st.floats(allow_nan=False, allow_infinity=False),
    st.floats(-3, 3),
    st.sampled_from([0.0, 1.0]),
    st.sampled_from([1.7e308, -1.7e308, 5e-324, 0.0, 1e-200]),
]


def read(text, design):
    # Claim files refuse unpaired arms under a method that takes the seeds one by one.
    paired = design["paired"] or design["over"] in ("every", "some")
    return setup_of(text, swept="n", **design | {"paired": paired})


@pytest.fixture(scope="module")
def watchdog():
    """Call it to allow the next `CPU_SECONDS` of work, so that a hang fails the test."""

    def give_up(*_):
        raise TimeoutError

    usual = signal.signal(signal.SIGVTALRM, give_up)
    yield lambda: signal.setitimer(signal.ITIMER_VIRTUAL, CPU_SECONDS)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    signal.signal(signal.SIGVTALRM, usual)


@examples(400)
@given(TEXTS, DESIGNS)
def test_any_text_is_a_rule_or_a_rule_error(watchdog, text, design):
    watchdog()
    with suppress(RuleError):
        assert read(text, design).rules


@examples(500)
@given(RULES, DESIGNS, st.sampled_from(VALUES), st.data())
def test_any_rule_on_finite_numbers_has_a_verdict_or_is_unjudgeable(watchdog, text, design, values, data):
    watchdog()
    try:
        setup = read(text, design)
    except RuleError:
        return
    seeds, points = design["seeds"] or 2, len(design["sweep"])
    runs = st.lists(st.tuples(*[values] * points), min_size=seeds, max_size=seeds)
    sample = sample_of(setup, {arm: data.draw(runs) for arm in "ab"})
    with suppress(judge.UnjudgeableError):
        judgement = judge.judge(setup, sample)
        judge.advise(setup, sample, judgement, 0.05)
        assert judgement.verdict in ("supported", "refuted", "inconclusive")
        assert "nan" not in judgement.reason
        judge.curves(setup, sample)
