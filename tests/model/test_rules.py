import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from claimtest.model.rules import (
    Binary,
    Call,
    Metric,
    Negation,
    Num,
    RuleError,
    parse_comparison,
    parse_expression,
    rules_from,
)


def expand(text, noisy=True):
    return rules_from(text, *parse_comparison(text, {}), noisy=noisy)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a.x > max(b.x, c.x)", ["a.x > b.x", "a.x > c.x"]),
        ("abs(a.x - b.x) < 0.01", ["a.x - b.x < 0.01", "b.x - a.x < 0.01"]),
        ("max(a.x, b.x) - min(a.x, b.x) < 1", ["a.x - b.x < 1", "b.x - a.x < 1"]),
        ("-0.01 < a.x - b.x < 0.01", ["-0.01 < a.x - b.x < 0.01"]),
        ("abs(a.x - a.y) < 1", ["abs(a.x - a.y) < 1"]),
    ],
)
def test_noisy_rules_become_linear_ones(text, expected):
    assert [rule.text for rule in expand(text)] == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a.x / b.x > 1.1", r"write `a.x > 1.1 \* b.x`"),
        ("abs(a.x - b.x) > 0.1", "say which way"),
        ("a.x < max(b.x, c.x)", "say which way"),
        ("(a.x - b.x) ** 2 < 1", "write a linear form"),
        ("a.x == b.x", "state a margin"),
        ("a.x - a.x < 1", "depends on no metric"),
        ("1 < a.x < 0", "no value lies between"),
        ("x > 1 and y > 1", "its own line"),
        ("x > 0,5", "decimals with a point"),
        ("x > 1 / 0", "not a finite number"),
        ("__import__('os') > 1", "found `'`|unknown function"),
        ("(" * 100 + "x" + ")" * 100 + " > 1", "nested deeper"),
        ("x + " * 1000 + "x > 1", "longer than the limit"),
    ],
    ids=lambda text: text[:24],
)
def test_unfair_or_unreadable_rules_are_refused_with_advice(text, expected):
    with pytest.raises(RuleError, match=expected):
        expand(text)


def test_an_exact_rule_may_be_a_ratio():
    assert len(expand("a.x / b.x > 1.1", noisy=False)) == 1


def test_pasted_signs_and_quoted_names_are_read():
    (rule,) = expand('"ResNet-50".pre\u0301cision − b.x ≥ 2 × 0.5')
    assert (str(rule.quantity), rule.above) == ('"ResNet-50".pre\u0301cision - b.x', 1.0)


def holds(text, values):
    arms = {name: type("Arm", (), {"x": value}) for name, value in values.items()}
    return eval(text, {"__builtins__": {}, "abs": abs, "min": min, "max": max}, arms)


@pytest.mark.parametrize(
    "text",
    [
        "max(a.x, b.x, c.x) - min(a.x, b.x, c.x) < 2",
        "-2 * abs(a.x - b.x) >= c.x - 3",
        "min(a.x, b.x) / 2 > max(c.x, -a.x) - 1",
        "1 >= abs(a.x - 2 * b.x) + abs(c.x - a.x) - 2",
    ],
)
def test_expansion_keeps_the_meaning(text):
    rng, rules, outcomes = random.Random(0), expand(text), set()
    for _ in range(200):
        values = {arm: rng.randint(-2, 2) for arm in "abc"}
        outcomes.add(expected := holds(text, values))
        assert all(rule.admits(*[holds(str(rule.quantity), values)] * 2) for rule in rules) == expected
    assert outcomes == {True, False}


TREES = st.recursive(
    st.sampled_from([Num(2.0), Num(1e-7), Metric("", "x"), Metric("a b", "top-1")]),
    lambda inner: (
        st.builds(Negation, inner)
        | st.builds(Binary, st.sampled_from(["+", "-", "*", "/", "**"]), inner, inner)
        | st.builds(Call, st.just("max"), st.tuples(inner, inner))
    ),
    max_leaves=8,
)


@settings(derandomize=True, deadline=None, database=None, max_examples=100)
@given(TREES)
def test_an_expression_prints_as_text_that_parses_back(tree):
    assert parse_expression(str(tree), {}) == tree


def test_fuzzed_rules_are_read_or_refused():
    rng, read = random.Random(0), 0
    words = [
        *'y01+-*/<(),"`.\\é',
        "a.x",
        "b.x",
        "-1",
        "1e308",
        ".5",
        "**",
        ">=",
        "abs(",
        "log(",
        "max(",
        "at(",
    ]
    for _ in range(5000):
        tokens = rng.choice(
            ["abs( a.x - b.x ) < 1", "log( y ) * 1 >= max( a.x , 0 ) / 1", "0 < y ** 1 < 1"]
        ).split()
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(tokens))
            tokens[at : at + rng.randint(0, 1)] = [rng.choice(words)]
        try:
            read += bool(expand(" ".join(tokens)))
        except RuleError as error:
            assert str(error)
    assert read > 100
