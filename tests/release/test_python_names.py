"""The names that the manual gives for Python, and those that the copied examples import."""

import hashlib
import inspect
import pkgutil
import subprocess
import sys

import numpy as np
import pytest

import claimtest
from claimtest import api

RUN = {"workspace": ".", "profile": "quick", "use_cache": True, "seed_offset": 0, "device": "cpu"}
VERIFY = RUN | {"jobs": None, "scheduler": None, "strict": False, "observer": None}
REQUIRED = inspect.Parameter.empty

# For each function: the arguments that may be given by position, then those that are given by name.
SIGNATURES = {
    "claimtest:verify": ({"patterns": ()}, VERIFY),
    "claimtest:lint": ({"workspace": "."}, {}),
    "claimtest:accept": ({"patterns": ()}, {"workspace": ".", "profile": None}),
    "claimtest:cached": ({"function": REQUIRED}, {}),
    "claimtest:Trial.standalone": ({"seed": 0}, {"workspace": ".", "device": "cpu"}),
    "claimtest:Trial.dataset": (dict.fromkeys(["self", "name"], REQUIRED), {}),
    "claimtest:Trial.file": (dict.fromkeys(["self", "path"], REQUIRED), {}),
    "claimtest:Trial.figure": (
        dict.fromkeys(["self", "name", "fig", "caption"], REQUIRED) | {"alt": None},
        {},
    ),
    "claimtest:Trial.table": (dict.fromkeys(["self", "name", "frame", "caption"], REQUIRED), {}),
    "claimtest.api:verify": ({"patterns": ()}, VERIFY),
    "claimtest.api:lint": ({"workspace": "."}, {}),
    "claimtest.api:accept": ({"patterns": ()}, {"workspace": ".", "profile": None}),
    "claimtest.api:dry_run": ({"patterns": ()}, RUN),
    "claimtest.api:report": ({"workspace": "."}, {}),
    "claimtest.api:export": ({"paper": REQUIRED}, {"workspace": "."}),
    "claimtest.maths:decide": (dict.fromkeys(["check", "arguments"], REQUIRED), {"seed": REQUIRED}),
    "claimtest.errors:suggest": (dict.fromkeys(["word", "options"], REQUIRED), {}),
    "claimtest.files:read_text": ({"path": REQUIRED}, {"shown": REQUIRED, "limit": REQUIRED}),
    "claimtest.probes:gradient_error": (
        {"function": REQUIRED, "inputs": REQUIRED},
        {"gradient": None, "directions": 16, "seed": 0},
    ),
    "claimtest.probes:equivariance_error": (
        dict.fromkeys(["function", "inputs", "transform"], REQUIRED) | {"output_transform": None},
        {"mask": None, "relative": True},
    ),
}


@pytest.mark.parametrize("name", SIGNATURES)
def test_a_function_keeps_its_arguments_and_defaults(name):
    positional, named = SIGNATURES[name]
    now = inspect.signature(pkgutil.resolve_name(name)).parameters
    assert list(now)[: len(positional)] == list(positional)
    assert all(now[key].kind != inspect.Parameter.KEYWORD_ONLY for key in positional)
    for key, default in (positional | named).items():
        assert default is REQUIRED or now[key].default == default, key
    assert all(now[key].default is not REQUIRED for key in now.keys() - positional.keys() - named.keys())


def test_a_bare_import_gives_the_names():
    names = "__version__ ClaimtestError InputError Trial accept cached lint verify"
    code = f"import claimtest; [getattr(claimtest, name) for name in {names.split()}]"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_verify_tells_its_observer_and_returns_the_results(stored):
    class Observer:
        def warning(self, problem):
            warnings.append((problem.file, bool(problem.message)))

        def verdict(self, claim):
            verdicts.append((claim.id, claim.verdict))

        def tick(self, progress):
            now = progress()
            ticks.append((now.done, now.total, now.seconds_left))

    warnings, verdicts, ticks = [], [], []
    unseeded = "{title: No seed, check: command, with: {run: [echo]}, seeds: 2, holds_if: x > 0}"
    (stored / "claims/p/unseeded.yaml").write_text(unseeded)
    claim = stored / "claims/p/every.yaml"
    claim.write_text(claim.read_text().replace("seeds: 5", "seeds: 6"))
    results = claimtest.verify(["every"], workspace=stored, jobs=1, observer=Observer())
    assert ("claims/p/unseeded.yaml", True) in warnings
    assert verdicts == [("p/every", "refuted")]
    assert ticks and all(done <= total for done, total, _ in ticks)
    # Six seeds, and a trial to read each of the workspace's two result files.
    assert (results.profile, results.trials.run, results.interrupted) == ("quick", 8, False)
    assert results.failures() == []
    ((failed, cause),) = results.failures(strict=True)
    assert failed.id == "p/every" and isinstance(cause, str)
    assert [claim.id for claim in claimtest.accept(["every"], workspace=stored)] == ["p/every"]
    assert claimtest.verify("every", workspace=stored).failures(strict=True) == []


def test_dry_run_counts_the_trials(stored):
    (item,) = api.dry_run(["rate"], workspace=stored)
    assert (item.id, item.to_run, item.cached) == ("p/rate", 20, 0)
    assert (item.seconds, item.may_grow, item.skipped) == (None, False, "")


def test_lint_returns_the_workspace(stored):
    workspace = claimtest.lint(stored)
    assert workspace.root == stored
    assert list(workspace.warnings) == []
    assert [problem.file for problem in workspace.unclaimed] == ["claims/p/paper.yaml"]
    assert workspace.papers["p"].title == "An invented paper"
    assert workspace.claims["full"]["p/rate"].id == "p/rate"


def test_bad_input_has_problems(stored):
    (stored / "claims/p/bad.yaml").write_text(
        "title: Bad\ncheck: toy:inputs\nholds_if: total > 0\nsedes: 3\n"
    )
    with pytest.raises(claimtest.InputError) as caught:
        claimtest.lint(stored)
    (problem,) = caught.value.problems
    assert (problem.file, problem.line, problem.column) == ("claims/p/bad.yaml", 4, 1)
    assert "sedes" in problem.message
    assert isinstance(caught.value, claimtest.ClaimtestError)


def test_a_trial_and_its_data_set(stored):
    (stored / "datasets/notes/pair.idx").write_bytes(bytes([0, 0, 8, 1, 0, 0, 0, 2, 7, 9]))
    checksum = hashlib.sha256((stored / "datasets/notes/pair.idx").read_bytes()).hexdigest()
    with (stored / "datasets/notes.yaml").open("a") as declaration:
        declaration.write(f"files: {{pair: {{path: pair.idx, sha256: '{checksum}'}}}}\n")
    trial = claimtest.Trial.standalone(3, workspace=stored)
    assert (trial.seed, trial.device) == (3, "cpu")
    assert trial.rng.random() == np.random.default_rng(3).random()
    assert trial.file("runs.csv") == stored / "runs.csv"
    data = trial.dataset("notes")
    assert data.path("pair") == data.folder / "pair.idx"
    assert data.idx("pair").tolist() == [7, 9]
    assert data.declaration.instructions == "It is embedded."


def test_what_the_examples_import_from_errors_and_files(stored):
    from claimtest.errors import DataMissingError, InputError, Problem, suggest
    from claimtest.files import read_text

    assert issubclass(DataMissingError, claimtest.ClaimtestError)
    assert InputError is claimtest.InputError
    assert InputError(Problem("points.txt", 3, None, "Too short.")).problems[0].line == 3
    assert "`ridge`" in suggest("rigde", ["ridge", "lasso"])
    assert read_text(stored / "datasets/start/number.txt", shown="number.txt", limit=100) == "1"


def test_decide_returns_a_finding():
    from claimtest.maths import decide

    arguments = {"values": {"a": "1.0", "b": "2.0"}, "formula": "a + b", "reported": "4.0"}
    finding = decide("arithmetic", arguments, seed=0)
    assert finding["verdict"] == "refuted"
    assert {"evidence", "rule", "reason", "maths", "tables", "notes"} <= finding.keys()
