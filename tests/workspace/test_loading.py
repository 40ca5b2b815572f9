import contextlib
import random

import pytest

import claimtest
from claimtest.model.setup import Condition


def test_every_fault_is_named_at_once_with_its_line(bench):
    bench.write("claims/p/paper.yaml", "concerns:\n  transfer: {text: Does it transfer}\n")
    bench.write(
        "claims/p/a.yaml",
        """
        title: A
        check: noisy:measure
        with: {shfit: 1, noise: loud}
        arms: {ours: {}, base: {}}
        seeds: five
        holds_if: our.x > base.x
        concerns: [transfr]
        requires: [b]
        rationael: Because.
        """,
    )
    bench.write("claims/p/b.yaml", "title: B\ncheck: noisy:mesure\nholds_if: x > 0\nrequires: [a]\n")
    bench.write("claims/p/c.yaml", "check: derivatve\n")
    found = "\n".join(bench.problems())
    for expected in (
        "a.yaml:3:8: unknown argument `shfit`; did you mean `shift`?",
        "a.yaml:3:18: the check wants a number for `noise`, not `loud`",
        "a.yaml:5:1: `seeds` must be a count",
        "a.yaml:6:1: `our.x > base.x`: unknown arm `our`; did you mean `ours`?",
        "a.yaml:7:12: unknown concern `transfr`; did you mean `transfer`?",
        "`requires` forms a cycle: p/a -> p/b -> p/a",
        "a.yaml:9:1: unknown key `rationael`; did you mean `rationale`?",
        "b.yaml:2:1: unknown check: no `mesure` in checks/noisy.py; did you mean `measure`?",
        "c.yaml:1:1: `title` is missing",
        "c.yaml:1:1: unknown check `derivatve`; did you mean `derivative`?",
    ):
        assert expected in found


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ({"holds_if": None}, "`holds_if` is missing"),
        ({"seeds": 0}, "must be a count from 1"),
        ({"seeds": True}, "must be a count from 1"),
        ({"seeds": {"min": 9, "max": 3}}, "`min` (9) is above `max` (3)"),
        ({"seeds": None, "over": "every"}, "`over: every` needs `seeds`"),
        ({"over": "medain"}, "did you mean `median`?"),
        ({"timeout": -1}, "greater than 0"),
        ({"only": ["ful"]}, "did you mean `full`?"),
        ({"profiles": {"full": {"with": {"nose": 1}}}}, "did you mean `noise`?"),
        ({"control": {"verdict": "refuted"}}, "changes no argument"),
        ({"control": {"with": {"shift": 1}}}, "needs its known `verdict`"),
        ({"control": {"arms": {"b": {"shift": 1}}, "verdict": "refuted"}}, "unknown arm `b`"),
        ({"sweep": {"shift": ["a", "b"]}}, "with numbers"),
        ({"sweep": {"shift": [1, 2]}, "for_each": {"shift": [1, 2]}}, "already varied"),
        ({"holds_if": "slope(x, shift) > 0"}, "needs a `sweep`"),
        ({"requires": ["fidelty"]}, "unknown claim `fidelty`"),
        ({"for_each": {"shift": list(range(40)), "noise": list(range(40))}}, "more than the limit"),
        ({"check": "command", "arguments": {"run": "python x.py"}}, "no shell splits it"),
        ({"check": "command", "arguments": {"run": ["python x.py"]}}, "no shell splits it"),
        ({"check": "command", "arguments": {"run": ["x", "{sed}"]}}, "did you mean `seed`?"),
        ({"check": "command", "arguments": {"run": ["x"], "rate": 1}}, "never gets the argument `rate`"),
        (
            {"check": "command", "arguments": {"run": ["x"], "cwd": "gone"}},
            "the folder `gone` does not exist",
        ),
    ],
)
def test_keys_that_make_no_sense_are_refused(bench, keys, expected):
    bench.claim(**{"seeds": 5, "holds_if": "x > 0"} | keys)
    assert expected in "\n".join(bench.problems())


def test_lint_runs_no_check_and_lists_concerns_without_a_claim(bench):
    bench.check("loud", "raise SystemExit('imported')\ndef f(trial): ...")
    bench.write(
        "claims/p/paper.yaml", "concerns:\n  a: {text: A}\n  b: {text: B}\n  c: {text: C, untestable: Style}"
    )
    bench.claim(check="loud:f", holds_if="x > 0", concerns=["a"])
    assert [str(problem) for problem in claimtest.lint(bench.root).unclaimed] == [
        "claims/p/paper.yaml:3:3: the concern `b` has no claim, and no `untestable` reason"
    ]


def test_overrides_apply_in_order(bench):
    bench.claim(
        arguments={"shift": 1, "noise": 1},
        arms={"a": None, "b": {"shift": 2}},
        seeds=3,
        holds_if="a.x < b.x",
        control={"with": {"noise": 9}, "arms": {"b": {"shift": 0}}, "verdict": "refuted"},
        profiles={"full": {"with": {"shift": -1}, "seeds": 7}},
    )
    claim = claimtest.lint(bench.root).claims["full"]["p/c"]
    a, b = Condition("a", 0), Condition("b", 0)
    assert claim.setup.conditions == {a: {"shift": -1, "noise": 1}, b: {"shift": 2, "noise": 1}}
    assert claim.control.setup.conditions == {a: {"shift": -1, "noise": 9}, b: {"shift": 0, "noise": 9}}
    assert claim.setup.seeds == claim.control.setup.seeds == (7, 7)


def test_patterns_match_ids_papers_cases_and_globs(bench):
    bench.claim("gain", holds_if="x > 0", for_each={"shift": [1, 2]})
    bench.claim("loss", paper="q", holds_if="x > 0")
    select = claimtest.lint(bench.root).select
    assert select(["p"], "quick") == select(["gain"], "quick") == {"p/gain[shift=1]", "p/gain[shift=2]"}
    assert select(["p/gain[shift=2]", "*/lo*"], "quick") == {"p/gain[shift=2]", "q/loss"}
    with pytest.raises(claimtest.InputError, match="`q/lose` matches no claim; did you mean `q/loss`"):
        select(["p", "q/lose"], "quick")


def test_values_of_any_type_under_any_key_give_only_clear_errors(bench):
    rng = random.Random(0)
    odd = [
        None,
        0,
        -1,
        1e400,
        True,
        "",
        "x",
        "a.x > 0",
        [],
        [1, 2],
        [[]],
        {},
        {"shift": [1, 2]},
        {"a": {"b": []}},
    ]
    keys = "title by with arms seeds holds_if show over unit paired sweep for_each assumptions control requires only"
    checks = [
        "noisy:measure",
        "command",
        "summary",
        "results",
        "identity",
        "arithmetic",
        ":",
        "noisy:",
        "a b:c",
    ]
    refused = 0
    for _ in range(400):
        chosen = {key: rng.choice(odd) for key in rng.sample([*keys.split(), "profiles", "concerns"], 2)}
        bench.claim(**{"check": rng.choice(checks), "holds_if": "x > 0"} | chosen)
        with contextlib.suppress(claimtest.InputError):
            claimtest.lint(bench.root)
            refused -= 1
        refused += 1
    assert 200 < refused < 400
