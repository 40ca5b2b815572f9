"""A trial's key follows claimtest's own code, with no version to raise."""

import os
import shutil
from pathlib import Path

import pytest

import claimtest
from claimtest.sources.libraries import _COUNTED_IF_USED


@pytest.fixture
def trials_run_after(bench, tmp_path):
    """Edit a copy of claimtest, and count the trials that it then runs again."""
    package = shutil.copytree(Path(claimtest.__file__).parent, tmp_path / "copy/claimtest")
    bench.claim(seeds=3, holds_if="x > -99")
    bench.write("runs.csv", "seed,x\n0,1\n1,2\n")
    bench.claim(
        "table", check="results", arguments={"file": "runs.csv", "seed_column": "seed"}, holds_if="x > 0"
    )

    def run(*edited):
        for name in edited:
            with (package / name).open("a") as module:
                module.write("# edited\n")
        assert bench.cli("verify", env=os.environ | {"PYTHONPATH": str(package.parent)})[0] == 0
        return bench.results()["trials"]["run"]

    return run


def test_an_edit_reruns_just_the_trials_that_it_could_change(trials_run_after):
    assert trials_run_after() == 4
    assert trials_run_after("judge/sentences.py", "report/junit.py", "builtins/command/running.py") == 0
    assert trials_run_after("readers/delimited.py") == 1
    assert trials_run_after("builtins/python/check.py") == 3
    assert trials_run_after("engine/worker/seeding.py") == 4


def test_a_python_trial_runs_no_code_that_its_key_leaves_out(bench):
    bench.check(
        "traced",
        """
        import sys
        from claimtest import cached

        @cached
        def value():
            return 1

        def measure(trial):
            frame, files = sys._getframe(), set()
            while frame := frame.f_back:
                files.add(frame.f_code.co_filename)
            sys.setprofile(lambda frame, *_: files.add(frame.f_code.co_filename))
            value(), trial.file("claims")
            sys.setprofile(None)
            return dict.fromkeys(files, 1) | {"x": 1}
        """,
    )
    bench.claim(check="traced:measure", holds_if="x > 0")
    package = Path(claimtest.__file__).parent
    files = [Path(name) for name in bench.one().measurements.columns]
    parts = {file.relative_to(package).parts[:2] for file in files if file.is_relative_to(package)}
    assert ("engine", "worker") in parts
    assert {part for part in parts if part[0] in _COUNTED_IF_USED} == {("builtins", "python")}
