import json
import os
import pty
import shlex
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import jsonschema
import pytest
from ruamel.yaml import YAML

ROOT = Path(__file__).parents[2]
BASE = {"arguments": {"shift": 50}, "seeds": 3, "holds_if": "x > 0"}


def test_results_json_has_the_documented_fields_and_a_refutation_exits_0(bench, command):
    bench.claim(**BASE | {"holds_if": "x < 0"}, control={"with": {"shift": -50}, "verdict": "supported"})
    assert command("verify")[0] == 0
    results = bench.results()
    (claim,) = results["claims"]
    assert results.items() >= {"format": 2, "profile": "quick"}.items()
    assert results["trials"] == {"run": 6, "cached": 0}
    assert [claim[key] for key in ("id", "verdict", "fragile", "control")] == [
        "p/c",
        "refuted",
        False,
        "supported",
    ]
    (rule,) = claim["rules"]
    assert (rule["rule"], rule["verdict"], rule["n"]) == ("x < 0", "refuted", 3)
    assert 40 < rule["low"] < rule["estimate"] < rule["high"] < 60


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["verify", "p/cc"], "matches no claim; did you mean `p/c`?"),
        (["verify", "--profile", "ful"], "did you mean `full`?"),
        (["verify", "--jobs", "0"], "1 or more"),
        (["verify", "--seed-offset", "-1"], "must lie between"),
        (["accept"], "run `claimtest verify` first"),
        (["report"], "run `claimtest verify` first"),
        (["data", "fetch", "nope"], "no data set `nope`"),
        (["replay", "p/c", "--arm", "b"], "unknown arm `b`"),
        (["replay", "p/c", "--control"], "has no control"),
    ],
)
def test_bad_input_exits_2_before_anything_runs(bench, command, arguments, expected):
    bench.claim(**BASE)
    status, output = command(*arguments)
    assert (status, expected in output) == (2, True), output
    assert not (bench.root / ".claimtest/cache").exists()


def test_the_device_reaches_the_check_and_one_that_is_absent_is_a_clear_error(bench, command):
    bench.check("where", "def f(trial): return {'x': trial.device == 'cpu:0'}")
    bench.claim(check="where:f", holds_if="x > 0.5")
    status, output = command("verify", "--device", "cuda:99")
    assert (status, output.startswith("the device `cuda:99` cannot be used")) == (2, True)
    assert [bench.one().verdict, bench.one(device="cpu:0").verdict] == ["refuted", "supported"]


def test_a_dry_run_counts_trials_and_runs_none(bench, command):
    bench.claim(**BASE)
    bench.verify()
    bench.claim(**BASE | {"seeds": 8})
    for _ in range(2):
        assert "5 trials to run, 3 cached; about 1 s on one worker" in command("verify", "--dry-run")[1]
    assert bench.results()["claims"][0]["rules"][0]["n"] == 3


def test_explain_says_why_and_its_replay_gives_the_recorded_number(bench, command):
    bench.claim("a b", **BASE)
    first = bench.one().rules[0].points[0]
    output = command("explain", "p/a b")[1]
    assert output.startswith("p/a b is supported\n")
    assert "Nothing would rerun" in output
    replay = shlex.split(output.strip().splitlines()[-1])[1:]
    debugged = bench.start(*replay, stdin=subprocess.PIPE).communicate("p shift\ncontinue\n")[0]
    assert "(Pdb) 50" in debugged
    assert json.dumps({"x": first}) in debugged
    bench.check("noisy", (bench.root / "checks/noisy.py").read_text() + "# edited")
    assert "3 trials: changed: checks/noisy.py" in command("explain", "p/a b")[1]


def test_report_renders_again_from_stored_results_alone(bench, command):
    bench.claim(**BASE)
    bench.verify()
    page = (bench.root / "reports/p/c.html").read_text()
    for folder in ("checks", ".claimtest", "reports/p"):
        shutil.rmtree(bench.root / folder)
    assert command("report")[0] == command("report", "--export", "p")[0] == 0
    assert (bench.root / "reports/p/c.html").read_text() == page
    assert "supported" in (bench.root / "p.html").read_text()


def test_the_cache_shows_its_size_and_is_pruned_by_last_use(bench, command):
    bench.claim(**BASE)
    bench.verify()
    sizes = [line.partition(":")[0] for line in command("cache")[1].splitlines()]
    assert sizes == ["3 trials", "0 cached values"]
    os.utime(next((bench.root / ".claimtest/cache").glob("trials/*/*")), (0, 0))
    assert command("cache", "prune")[1].startswith("Removed 1 file")
    assert command("cache", "prune", "--all")[1].startswith("Removed 2 files")


def test_a_cached_run_imports_nothing_heavy(bench):
    bench.check("heavy", "def f(trial):\n    return {'x': 1}\n    import torch")
    bench.claim(check="heavy:f", holds_if="x > 0")
    bench.claim("noisy", **BASE)
    bench.verify()
    imported = bench.cli("verify", env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})[1].split()
    assert "numpy" in imported
    assert {"torch", "scipy.stats", "pandas", "matplotlib", "sympy"}.isdisjoint(imported)


def test_a_terminal_gets_a_bar_with_the_time_left(bench):
    bench.check("slow", "import time\ndef f(trial): return {'x': time.sleep(0.15) or trial.seed}")
    bench.claim(check="slow:f", seeds=10, holds_if="x > 0")
    ours, theirs = pty.openpty()
    bench.start("verify", "-j", "1", stdout=theirs, env=os.environ | {"TERM": "xterm"})
    os.close(theirs)
    shown = b""
    with suppress(OSError):
        while chunk := os.read(ours, 4096):
            shown += chunk
    os.close(ours)
    assert b" of 10 trials, about 1 s left" in shown
    assert b"running" not in shown


@pytest.mark.parametrize("kind", ["claim", "paper"])
def test_the_stored_schemas_are_current_and_fit_the_bundled_files(command, kind):
    schema = json.loads(command("schema", kind)[1])
    assert schema == json.loads((ROOT / f"schema/{kind}.json").read_text()), "run `make schema`"
    validator = jsonschema.Draft202012Validator(schema)
    for path in ROOT.glob("claims/*/*.yaml"):
        if (path.stem == "paper") == (kind == "paper"):
            validator.validate(YAML(typ="safe").load(path))
    assert not validator.is_valid({"title": "t", "check": "c", "seed": 5})


def test_text_from_undecodable_bytes_reaches_the_report_and_loads_again(bench):
    bench.check("odd", 'def fail(trial):\n    raise ValueError(b"caf\\xe9".decode(errors="surrogateescape"))')
    bench.claim(check="odd:fail", holds_if="x > 0")
    assert bench.cli("verify")[0] == 1
    assert "caf\udce9" in bench.results()["claims"][0]["reason"]
    assert bench.cli("report")[0] == 0
    assert "caf\\udce9" in (bench.root / "reports/p/c.html").read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse such a name themselves")
def test_a_claim_whose_file_name_is_not_utf8_is_refused(bench):
    bench.claim("caf\udce9", **BASE)
    assert bench.problems() == ["claims/p/caf\udce9.yaml: has a name that is not UTF-8; rename it"]
