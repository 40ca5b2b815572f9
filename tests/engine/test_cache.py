import os
import py_compile
import shutil
import sys

import pytest

CHECK = """
def f(trial):
    from checks.deep import middle
    return {"x": middle.value() + trial.rng.normal() / 100}
"""


@pytest.fixture
def layered(bench):
    bench.check("top", CHECK)
    bench.check("deep.middle", "from . import bottom\ndef value(): return bottom.VALUE")
    bench.check("deep.bottom", "VALUE = 1")
    bench.claim(check="top:f", seeds=3, holds_if="x > 0")
    assert bench.verify().trials.run == 3
    return bench


def test_editing_a_helper_two_imports_away_reruns_despite_a_stale_pyc(layered):
    bottom = layered.root / "checks/deep/bottom.py"
    py_compile.compile(bottom, invalidation_mode=py_compile.PycInvalidationMode.UNCHECKED_HASH)
    times = bottom.stat()
    bottom.write_text("VALUE =-1")
    os.utime(bottom, ns=(times.st_atime_ns, times.st_mtime_ns))
    results = layered.verify()
    assert (results.trials.run, results.claims[0].verdict) == (3, "refuted")


def test_what_cannot_change_a_number_reruns_nothing(layered, tmp_path):
    (layered.root / "checks/top.py").touch()
    layered.check("noisy", "def measure(trial): return {}")
    layered.check("deep.unrelated", "VALUE = 2")
    layered.claim(check="top:f", seeds=3, holds_if="x > 2", title="Another title", timeout=5)
    layered.root = layered.root.rename(tmp_path / "moved")
    results = layered.verify()
    assert (results.trials.run, results.trials.cached, results.claims[0].verdict) == (0, 3, "refuted")


def test_more_seeds_run_only_the_new_ones_and_claims_share_trials(layered):
    layered.claim(check="top:f", seeds=8, holds_if="x > 0")
    layered.claim("other", paper="q", check="top:f", seeds=8, holds_if="x < 2")
    trials = layered.verify(jobs=2).trials
    assert (trials.run, trials.cached) == (5, 3)


def test_no_cache_and_a_seed_offset_run_afresh(layered):
    first = layered.one().rules[0].points
    again, shifted = layered.verify(use_cache=False), layered.verify(seed_offset=2)
    assert (again.trials.run, again.claims[0].rules[0].points) == (3, first)
    assert (shifted.trials.run, shifted.claims[0].rules[0].points[0]) == (2, first[2])


def test_a_damaged_entry_is_recomputed(layered):
    before = layered.one().rules
    truncated, flipped, _ = (layered.root / ".claimtest/cache/trials").glob("*/*")
    truncated.write_bytes(truncated.read_bytes()[:90])
    flipped.write_bytes(flipped.read_bytes().replace(b'"x": ', b'"x": -'))
    results = layered.verify()
    assert (results.trials.run, results.claims[0].rules) == (2, before)


@pytest.mark.parametrize(
    ("body", "path"),
    [
        ("int(trial.file('in/v.py').read_text()[4:])", "in/v.py"),
        ("int((trial.file('in') / 'v.py').read_text()[4:])", "in/v.py"),
        ("importlib.import_module('checks.' + 'v').V", "checks/v.py"),
        ("sys.path.insert(0, 'their code') or importlib.import_module('v').V", "their code/v.py"),
    ],
)
def test_inputs_and_late_imports_count_by_content(bench, body, path):
    bench.check("reader", f"import importlib, sys\ndef f(trial): return {{'x': {body}}}")
    bench.claim(check="reader:f", holds_if="x < 2")
    bench.write(path, "V = 1")
    assert bench.one().verdict == "supported"
    bench.write(path, "V = 1")
    assert bench.verify().trials.run == 0
    bench.write(path, "V = 3")
    assert bench.one().verdict == "refuted"


def test_a_new_version_of_an_imported_library_reruns(bench, tmp_path, monkeypatch):
    site = tmp_path / "site-packages"
    (info := site / "gadget-1.dist-info").mkdir(parents=True)
    (info / "METADATA").write_text("Name: gadget\nVersion: 1\n")
    (site / "gadget.py").write_text("")
    monkeypatch.syspath_prepend(site)
    monkeypatch.setenv("PYTHONPATH", str(site))
    bench.check("user", "import gadget\ndef f(trial): return {'x': 2}")
    bench.claim(check="user:f", holds_if="x > 0")
    bench.claim("other", holds_if="x > 0", seeds=3)
    assert bench.claims()["c"].libraries["gadget"] == "1"
    shutil.move(info, info := site / "gadget-2.dist-info")
    (info / "METADATA").write_text("Name: gadget\nVersion: 2\n")
    assert bench.verify().trials.run == 2
    assert "gadget" not in sys.modules


def test_workers_run_the_bytes_that_were_hashed_despite_an_edit_in_mid_run(bench):
    bench.check("helper", "VALUE = 1")
    bench.check(
        "editor",
        """
        from pathlib import Path
        def f(trial):
            Path("checks/helper.py").write_text("VALUE = 2")
            from checks import helper
            return {"x": helper.VALUE}
        """,
    )
    bench.claim(check="editor:f", holds_if="x < 1.5")
    assert [bench.one().verdict, bench.one().verdict] == ["supported", "refuted"]


def test_an_input_that_changes_during_a_trial_is_an_error(bench):
    bench.write("in.txt", "1")
    bench.check("editor", "def f(trial): return {'x': trial.file('in.txt').write_text('22')}")
    bench.claim(check="editor:f", holds_if="x > 0")
    assert "`in.txt` changed while the trial ran" in bench.one().reason


def test_numbers_do_not_depend_on_the_workers_or_on_earlier_trials(bench):
    bench.check(
        "leaky",
        """
        import os, random
        import numpy as np
        CALLS = []
        def f(trial):
            CALLS.append(os.environ.get("LEAK"))
            os.environ["LEAK"] = "1"
            here = os.path.isdir("claims")
            os.chdir("/")
            drawn = random.random() + np.random.rand() + trial.rng.random()
            return {"x": drawn, "state": len(CALLS) + len(CALLS[0] or "") + here + hash("a") % 1000}
        """,
    )
    bench.claim(check="leaky:f", seeds={"min": 3, "max": 30}, holds_if="x > 1.3")
    one, three = (bench.one(jobs=jobs, use_cache=False) for jobs in (1, 3))
    assert (one.measurements, one.rules) == (three.measurements, three.rules)
    assert len({row[-1] for row in one.measurements.rows}) == 1


def test_torch_is_seeded_when_a_check_imports_it_and_never_imported_otherwise(bench):
    import torch

    bench.check(
        "lazy",
        """
        import sys
        def plain(trial): return {"x": "torch" in sys.modules}
        def f(trial):
            import torch
            drawn = torch.rand(1)
            torch.set_default_dtype(torch.float64)
            return {"x": drawn[0], "threads": torch.get_num_threads()}
        """,
    )
    bench.claim("a", check="lazy:plain", holds_if="x < 0.5")
    bench.claim("b", check="lazy:f", seeds=3, holds_if="x > -9", requires=["a"])
    claims = bench.claims()
    expected = [torch.rand(1, generator=torch.Generator().manual_seed(seed)).item() for seed in range(3)]
    assert claims["a"].verdict == "supported"
    assert claims["b"].rules[0].points == expected
    assert {row[-1] for row in claims["b"].measurements.rows} == {"1.0"}


def test_exclusive_trials_run_last_alone_fresh_and_without_cached_values(bench):
    bench.check(
        "timed",
        """
        import os, time
        from claimtest import cached
        @cached
        def model():
            return os.getpid()
        def f(trial, *, tag=0):
            start = time.time()
            time.sleep(0.05)
            return {"pid": os.getpid(), "model": model(), "start": start, "end": time.time()}
        """,
    )
    bench.claim("alone", check="timed:f", seeds=3, holds_if="pid > 0", exclusive=True)
    bench.claim("shared", check="timed:f", seeds=4, holds_if="pid > 0")
    claims = bench.claims(jobs=2)
    alone, shared = ([[float(v) for v in row[1:]] for row in claims[c].measurements.rows] for c in claims)
    assert len({row[0] for row in alone} - {row[0] for row in shared}) == 3
    assert all(pid == model for pid, model, _, _ in alone)
    ends = [max(row[3] for row in shared), *(row[3] for row in alone)]
    assert all(row[2] > end for row, end in zip(alone, ends, strict=False))
    assert "cpu" in claims["alone"].inputs


def test_figures_are_drawn_for_the_first_seed_and_survive_the_cache(bench):
    bench.check(
        "drawing",
        """
        def f(trial):
            def draw():
                from matplotlib.figure import Figure
                figure = Figure(figsize=(1, 1))
                figure.text(0.5, 0.5, str(trial.rng.random()))
                return figure
            trial.figure("one", draw, "A caption")
            trial.table("t", {"seed": [trial.seed]}, "A table")
            return {"x": trial.rng.random()}
        """,
    )
    bench.claim(check="drawing:f", seeds=3, holds_if="x > -9")
    first = bench.one()
    shutil.rmtree(layout := bench.root / "reports")
    assert (layout / bench.one().figures[0].path).read_bytes()[8:12] == b"WEBP"
    shifted = bench.one(seed_offset=1)
    assert shifted.tables[0].rows == [["1"]]
    assert shifted.figures[0].path != first.figures[0].path
    assert shifted.rules[0].points[:2] == first.rules[0].points[1:]


def test_a_check_may_spawn_processes_that_import_its_module(bench):
    bench.check(
        "parallel",
        """
        import multiprocessing
        def double(n): return 2 * n
        def f(trial):
            with multiprocessing.get_context("spawn").Pool(1) as pool:
                return {"x": pool.apply(double, [2])}
        """,
    )
    bench.claim(check="parallel:f", holds_if="3 < x < 5", timeout=60)
    assert bench.one().verdict == "supported"
