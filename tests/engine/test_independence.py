"""A verdict depends neither on luck with a forgotten `seeds`, nor on what ran before."""

import random

import pytest


@pytest.mark.parametrize(
    "coin",
    [
        "np.random.default_rng(trial.seed).random()",
        "np.random.RandomState(trial.seed + 1).rand()",
        "random.Random(trial.seed).random()",
        "toss(trial)",
    ],
)
def test_a_coin_from_the_checks_own_generator_is_not_exact(bench, coin):
    bench.check(
        "coins",
        f"""
        import random
        import numpy as np
        from claimtest import cached

        @cached
        def toss(trial):
            return trial.rng.random()

        def f(trial):
            return {{"x": {coin} < 0.9999}}
        """,
    )
    bench.claim(check="coins:f", holds_if="x > 0.99")
    claim = bench.one()
    assert claim.verdict == "inconclusive"
    assert claim.reason.endswith("add `seeds`.")


def test_a_yes_or_no_that_uses_no_seed_is_exact(bench):
    bench.check("fact", "def f(trial):\n    return {'x': 2 + 2 == 4}")
    bench.claim(check="fact:f", holds_if="x > 0.5")
    assert bench.one().verdict == "supported"


@pytest.mark.parametrize(
    "call",
    [
        "first([str(trial.file('v.txt'))])",
        "first([str(trial.file('v.txt'))[:-4]], suffix='.txt')",
        "first([str(trial.file('folder')) + '/v.txt'])",
        "[trial.file('v.txt'), fixed()][1]",
        "[first(['v.txt']), trial.file('v.txt')][0]",
        "outer(trial)",
    ],
)
def test_a_cached_function_follows_a_declared_file_however_its_path_arrives(bench, call):
    bench.check(
        "reading",
        f"""
        from claimtest import cached

        @cached
        def first(paths, suffix=""):
            return int(open(paths[0] + suffix).read())

        @cached
        def fixed():
            return int(open("v.txt").read())

        @cached
        def outer(trial):
            trial.file("v.txt")
            return fixed()

        def f(trial):
            return {{"x": {call}}}
        """,
    )
    bench.claim(check="reading:f", holds_if="x > 5")
    for value, verdict in (("2", "refuted"), ("9", "supported")):
        bench.write("v.txt", value)
        bench.write("folder/v.txt", value)
        assert bench.one().verdict == verdict


@pytest.fixture
def library(bench, tmp_path, monkeypatch):
    """A library outside the workspace, which is slow to import and draws random numbers as it loads."""
    (tmp_path / "heavy.py").write_text("import random, time\nrandom.random()\ntime.sleep(3)")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.syspath_prepend(tmp_path)


def test_a_librarys_first_import_costs_no_time_and_no_random_number(bench, library):
    bench.check("lazy", "import random\ndef f(trial):\n    import heavy\n    return {'x': random.random()}")
    bench.claim(check="lazy:f", seeds=2, timeout=2, over="every", holds_if="x > 0")
    assert bench.one().rules[0].points == [random.Random(seed).random() for seed in (0, 1)]


def test_the_workspaces_own_import_is_charged_to_the_timeout(bench):
    bench.check("slow", "import time\ntime.sleep(600)\ndef f(trial):\n    return {'x': 1}")
    bench.claim(check="slow:f", seeds=1, timeout=0.5, holds_if="x > 0")
    assert "passed its `timeout`" in bench.one().reason


@pytest.mark.parametrize(
    "printed", ['{"a_b": 0.1, "a": {"b": 0.9}, "c": 3}', '{"a_b": 0.1, "a_b": 0.9, "c": 3}']
)
def test_two_metrics_with_one_name_are_an_error_for_the_claim_that_uses_it(bench, printed):
    bench.write("out.json", printed)
    for name in ("a_b", "c"):
        bench.claim(name, check="command", arguments={"run": ["cat", "out.json"]}, holds_if=f"{name} > 0.5")
    claims = bench.claims()
    assert (claims["a_b"].verdict, claims["c"].verdict) == ("error", "supported")
    assert "is 0.1 and" in claims["a_b"].reason and "is 0.9" in claims["a_b"].reason


@pytest.mark.parametrize(("seed", "verdict"), [("", "inconclusive"), ("7", "supported")])
def test_a_generator_without_a_seed_marks_a_check_as_random(bench, seed, verdict):
    source = (
        f"import numpy as np\ndef f(trial):\n    return {{'x': np.random.default_rng({seed}).random() < 2}}"
    )
    bench.check("own", source)
    bench.claim(check="own:f", holds_if="x > 0.5")
    assert bench.one().verdict == verdict
