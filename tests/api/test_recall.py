"""The kept run must be what judging afresh would give, whatever happened in between."""

import builtins
import importlib
import io
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import claimtest
from claimtest import observing
from claimtest.api import verification

FORMAT_1 = Path(__file__).parents[1] / "formats" / "1"
RUNS = "seed,x\n0,5\n1,6\n2,5.5\n"
DRAWING = """
import numpy as np
from checks import late

def f(trial):
    from matplotlib.figure import Figure
    trial.figure("one", Figure(figsize=(1, 1)), "A caption")
    trial.table("t", {"seed": [trial.seed]}, "A table")
    return {"x": late.VALUE * float(trial.file("in.txt").read_text())}
"""


class Told:
    def __init__(self, on_verdict=lambda: None):
        self.heard, self.on_verdict = [], on_verdict

    def warning(self, problem):
        self.heard.append(problem)

    def verdict(self, claim):
        self.heard.append(claim)
        self.on_verdict()

    def tick(self, progress):
        pass


@pytest.fixture
def judged(monkeypatch):
    """Grows by one for each run that reads the claims and judges them."""
    sessions, session = [], verification.Session
    monkeypatch.setattr(verification, "Session", lambda *a, **k: sessions.append(1) or session(*a, **k))
    return sessions


@pytest.fixture(scope="module")
def warm(tmp_path_factory):
    """A workspace with every kind of check, a lock, a data set and a warning, whose trials have all run."""
    root = tmp_path_factory.mktemp("warm") / "workspace"
    shutil.copytree(FORMAT_1, root)
    files = {
        "checks/drawing.py": DRAWING,
        "checks/late.py": "VALUE = 1",
        "in.txt": "1",
        "runs.csv": RUNS,
        "theirs/train.py": "import model\nprint('{\"x\": %d}' % model.VALUE)",
        "theirs/model.py": "VALUE = 1",
        "claims/q/drawn.yaml": "title: Drawn\ncheck: drawing:f\nholds_if: x > 0",
        "claims/q/runs.yaml": "title: Runs\ncheck: results\nwith: {file: runs.csv, seed_column: seed}\nholds_if: x > 0",
        "claims/q/theirs.yaml": "title: Theirs\ncheck: command\nholds_if: x > 0\n"
        "with: {run: ['{python}', train.py], cwd: theirs, inputs: [in.txt]}",
        "claims/q/sum.yaml": "title: Sum\ncheck: arithmetic\nwith: {values: {a: 1.5}, formula: 2 * a, reported: 3.0}",
        "claims/q/drafts/idea.yaml": "",
    }
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)
    assert {claim.verdict for claim in claimtest.verify(workspace=root).claims} == {"supported", "skipped"}
    return root


@pytest.fixture
def kept(bench, warm, judged):
    shutil.copytree(warm, bench.root, dirs_exist_ok=True)
    assert run(bench).trials.run == 0
    assert len(judged) == 1, "a copy must not be answered from the original's files"
    judged.clear()
    return bench


def run(bench, *patterns, **options):
    return claimtest.verify(patterns, workspace=bench.root, jobs=1, **options)


def verdict(results, name):
    return next((claim.verdict for claim in results.claims if claim.id == name), None)


def edit(path, old, new):
    """In place, keeping the file's size and times where the text allows."""
    times, text = path.stat(), path.read_text()
    assert old in text
    path.write_text(text.replace(old, new))
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


def report(bench):
    files = (path for path in (bench.root / "reports").rglob("[!.]*") if path.is_file())
    return {path: path.read_bytes() for path in files if path.name not in ("index.html", "results.json")}


def test_it_tells_returns_and_writes_what_judging_afresh_does(kept, judged):
    kept.forget()
    fresh, fresh_report = run(kept, observer=(first := Told())), report(kept)
    shutil.rmtree(kept.root / "reports")
    for path in kept.root.rglob("*.*"):
        os.utime(path)
    again = run(kept, observer=(second := Told()))
    assert len(judged) == 1
    assert {**vars(again), "provenance": None} == {**vars(fresh), "provenance": None}
    assert second.heard == first.heard
    assert "is not read as a claim" in second.heard[0].message
    assert report(kept) == fresh_report
    assert {path.suffix for path in fresh_report} >= {".html", ".webp", ".csv", ".xml"}


def test_the_run_that_computed_the_trials_is_kept_with_all_of_them_as_cached(kept, judged):
    shutil.rmtree(kept.root / ".claimtest")
    cold, again = run(kept), run(kept)
    assert len(judged) == 1
    assert (again.trials.run, again.trials.cached) == (0, cold.trials.run)
    assert again.claims == cold.claims


@pytest.mark.parametrize(
    ("path", "old", "new", "claim"),
    [
        ("claims/q/drawn.yaml", "x > 0", "x > 2", "q/drawn"),
        ("checks/late.py", "= 1", "=-1", "q/drawn"),
        ("in.txt", "1", "0", "q/drawn"),
        ("runs.csv", "5\n1,6\n2,5.5", "-5\n1,-5.1\n2,-5", "q/runs"),
        ("theirs/model.py", "= 1", "=-1", "q/theirs"),
        ("claims/q/sum.yaml", "3.0", "4.0", "q/sum"),
    ],
)
def test_an_edit_changes_the_verdict_even_if_it_keeps_the_files_times(kept, path, old, new, claim):
    edit(kept.root / path, old, new)
    assert verdict(run(kept), claim) == "refuted"


def test_files_that_appear_or_vanish_count(kept):
    kept.write("checks/late/__init__.py", "VALUE = -1")
    assert verdict(run(kept), "q/drawn") == "refuted"
    shutil.copy(kept.root / "claims/q/runs.yaml", kept.write("claims/r/new.yml", ""))
    assert verdict(run(kept), "r/new") == "supported"
    (kept.root / "claims/q/runs.yaml").unlink()
    assert verdict(run(kept), "q/runs") is None
    (kept.root / "runs.csv").unlink()
    with pytest.raises(claimtest.InputError, match="does not exist"):
        run(kept)


def test_locks_papers_and_data_sets_count(kept):
    claimtest.accept(workspace=kept.root)
    assert not run(kept).failures(strict=True)
    edit(kept.root / "claims/q/verdicts.lock", "supported", "refuted")
    assert len(run(kept).failures()) == 4
    kept.write("claims/q/paper.yaml", "title: Named at last")
    assert run(kept).papers[1].title == "Named at last"
    edit(kept.root / "datasets/toy.yaml", "CC0", "MIT")
    assert run(kept).datasets[0].licence == "MIT"
    shutil.rmtree(kept.root / "datasets/toy")
    assert verdict(run(kept), "p/gain[offset=0]") == "skipped"


def test_a_table_that_is_edited_in_mid_run_is_read_again(kept):
    kept.forget()
    during = run(kept, observer=Told(lambda: kept.write("runs.csv", "seed,x\n0,-5\n1,-6\n2,-5.5\n")))
    assert [verdict(during, "q/runs"), verdict(run(kept), "q/runs")] == ["supported", "refuted"]


def test_it_answers_only_the_same_request(kept, monkeypatch):
    assert run(kept, seed_offset=1).seed_offset == 1
    assert verdict(run(kept, profile="full"), "p/script") == "refuted"
    for paper in "pq":
        monkeypatch.chdir(kept.root / "claims" / paper)
        assert run(kept, ".").failures() == []
        assert {claim.paper for claim in run(kept, ".").claims if claim.selected} == {paper}


def test_trials_that_another_run_adds_or_replaces_count(bench):
    bench.check("clock", "import time\ndef f(trial): return {'x': time.time()}")
    bench.claim("now", check="clock:f", seeds=3, holds_if="x > 0")
    bench.claim("other", seeds=3, holds_if="x > -99")
    first = run(bench, "now")
    assert verdict(first, "p/other") == "skipped"
    # Runs without the cache write trials, and leave the kept run as it is.
    run(bench, "other", use_cache=False)
    assert verdict(run(bench, "now"), "p/other") == "supported"
    replaced = run(bench, "now", use_cache=False).claims[0].rules
    assert run(bench, "now").claims[0].rules == replaced != first.claims[0].rules


def test_a_failure_is_tried_again(bench):
    bench.check("flaky", "import os\ndef f(trial): return {'x': os.path.getsize('undeclared')}")
    bench.claim(check="flaky:f", holds_if="x > 0")
    assert run(bench).claims[0].verdict == "error"
    bench.write("undeclared", "1")
    assert run(bench).claims[0].verdict == "supported"


def test_a_damaged_kept_run_is_judged_afresh(kept, judged):
    (entry,) = (kept.root / ".claimtest/cache/results").glob("*/*")
    entry.write_bytes(entry.read_bytes().replace(b"supported", b"refuted"))
    assert verdict(run(kept), "q/runs") == "supported"
    assert len(judged) == 1


def test_its_trials_count_as_used_when_pruning(kept, judged, command):
    for entry in (kept.root / ".claimtest/cache").glob("*/*/*"):
        os.utime(entry, (0, 0))
    run(kept)
    command("cache", "prune")
    assert (run(kept).trials.run, judged) == (0, [])


def test_an_edit_to_the_judge_counts_without_a_new_version(bench, tmp_path):
    bench.claim(check="summary", arguments={"x": {"mean": 9, "sd": 1, "n": 5}}, holds_if="x > 0")
    shutil.copytree(Path(claimtest.__file__).parent, engine := tmp_path / "engine/claimtest")
    environment = os.environ | {"PYTHONPATH": str(engine.parent)}
    assert "supported" in bench.cli("verify", env=environment)[1]
    with (engine / "judge/__init__.py").open("a") as stream:
        stream.write("\ndef guarded(*_): return 'inconclusive', 'Second thoughts.'\n")
    assert "Second thoughts." in bench.cli("verify", env=environment)[1]


def test_the_stamp_names_the_commit_of_this_run(kept, judged):
    git = ["git", "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for arguments in (["init"], ["commit", "--allow-empty", "-m", "Start"]):
        subprocess.run(git + arguments, cwd=kept.root, check=True, capture_output=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], cwd=kept.root, text=True).strip()
    assert (run(kept).provenance.commit, judged) == (commit, [])
    assert commit[:12] in (kept.root / "reports/q/runs.html").read_text()


def test_judging_looks_at_the_workspace_only_through_observed_functions(kept, monkeypatch):
    """Whatever is read in any other way could change without the kept run noticing."""
    touched = {True: set(), False: set()}

    def spy(real):
        def spying(path=".", *arguments, **options):
            frame, inside = sys._getframe(), set()
            while frame := frame.f_back:
                inside.add(frame.f_code)
            own = str(path).startswith(str(kept.root)) and "/.claimtest" not in str(path)
            if own and verification.publish.__code__ not in inside:
                touched[any(f.__code__ in inside for f in observing._FUNCTIONS.values())].add(Path(path))
            return real(path, *arguments, **options)

        return spying

    kept.forget()
    with monkeypatch.context() as patch:
        for module, names in ((os, "stat lstat scandir listdir open"), (io, "open"), (builtins, "open")):
            for name in names.split():
                patch.setattr(module, name, spy(getattr(module, name)))
        run(kept)
    assert touched[False] == set()
    assert touched[True] >= {kept.root / name for name in ("runs.csv", "theirs/model.py", "claims/q")}


def test_a_library_on_the_path_counts_by_where_it_lies_and_by_its_source(bench, tmp_path, monkeypatch):
    folders = [tmp_path / "first", tmp_path / "second"]
    for folder in reversed(folders):
        folder.mkdir()
        monkeypatch.syspath_prepend(folder)
    monkeypatch.setenv("PYTHONPATH", os.pathsep.join(map(str, folders)))
    monkeypatch.setenv("PYTHONDONTWRITEBYTECODE", "1")
    bench.check("user", "import gadget\ndef f(trial): return {'x': gadget.VALUE}")
    bench.claim(check="user:f", holds_if="x > 0")
    for folder, value in ((folders[1], 1), (folders[1], 2), (folders[0], 3)):
        (folder / "gadget.py").write_text(f"VALUE = {value}")
        importlib.invalidate_caches()
        assert run(bench).claims[0].rules[0].estimate == value


def test_another_pattern_is_another_request(kept):
    for paper in "pq":
        assert {claim.paper for claim in run(kept, paper).claims if claim.selected} == {paper}


def test_an_interrupted_run_is_not_kept(kept):
    def interrupt():
        raise KeyboardInterrupt

    kept.forget()
    assert run(kept, observer=Told(interrupt)).interrupted
    assert not run(kept).interrupted


def test_a_run_with_an_error_is_not_kept(bench, judged):
    bench.claim(holds_if="misspelt > 0")
    assert [run(bench).claims[0].verdict for _ in range(2)] == ["error", "error"]
    assert len(judged) == 2
