"""The package in docs/plugins.md, installed with pip and used as a user would."""

import os
import random
import re
import shutil
import sqlite3
import subprocess
import sys
from pathlib import Path

import pytest
from scipy import stats

PAGE = (Path(__file__).parents[2] / "docs/plugins.md").read_text()
SCORES = [1.0, 2.0, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0, 6.0, 900.0]


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    source, site = tmp_path_factory.mktemp("source"), tmp_path_factory.mktemp("built") / "site-packages"
    for name, text in re.findall(r"```\w+\n# (\S+)\n(.*?)```", PAGE, re.DOTALL):
        (source / name).parent.mkdir(exist_ok=True)
        (source / name).write_text(text)
    offline = ["--quiet", "--no-deps", "--no-index", "--no-build-isolation"]
    subprocess.run([sys.executable, "-m", "pip", "install", *offline, "--target", site, source], check=True)
    return site


@pytest.fixture
def site(built, tmp_path):
    return shutil.copytree(built, tmp_path / "site-packages")


@pytest.fixture
def cli(bench, site):
    bench.write("claims/p/text.yaml", re.search(r"```yaml\n(.*?)```", PAGE, re.DOTALL)[1])
    bench.write("text.txt", "the quick brown fox jumps over the lazy dog " * 100)
    return lambda *arguments: bench.cli(*arguments, env=os.environ | {"PYTHONPATH": str(site)})


def test_the_check_is_judged_cached_and_run_again_when_its_file_or_its_code_changes(bench, cli, site):
    assert "1 supported; 10 trials run" in cli("verify")[1]
    assert "1 supported; 0 trials run" in cli("verify")[1]
    module = site / "example_plugins/compression.py"
    module.write_text(module.read_text().replace("/ len(data)", "/ len(data) * 10"))
    assert "1 refuted; 10 trials run" in cli("verify")[1]
    bench.write(
        "text.txt", bytes(random.Random(0).choices(b"aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaab", k=50_000))
    )
    assert "1 supported; 10 trials run" in cli("verify")[1]


def test_the_checks_refusal_is_placed_at_its_line(bench, cli):
    (bench.root / "text.txt").unlink()
    assert cli("lint") == (2, "claims/p/text.yaml:3:8: `file` must name a file in the workspace\n")


def test_the_method_judges_what_the_reader_read(bench, cli):
    with sqlite3.connect(bench.root / "runs.sqlite") as database:
        database.execute("create table runs (seed, score)")
        database.executemany("insert into runs values (?, ?)", enumerate(SCORES))
    arguments = {"file": "runs.sqlite", "seed_column": "seed"}
    bench.claim("all", check="results", arguments=arguments, over="trimmed", holds_if="score < 6")
    few = arguments | {"where": {"seed": [0, 1, 2]}}
    bench.claim("few", check="results", arguments=few, over="trimmed", holds_if="score < 6")
    assert cli("verify", "all", "few")[0] == 0
    everything, few, _ = bench.results()["claims"]
    assert everything["verdict"] == "supported"
    assert everything["reason"].startswith("The trimmed mean of `score` is 3.75")
    found = (everything["rules"][0]["low"], everything["rules"][0]["high"])
    assert found == pytest.approx(stats.mstats.trimmed_mean_ci(SCORES, (0.2, 0.2)), rel=1e-6)
    assert (few["verdict"], few["seeds_needed"]) == ("inconclusive", 10)


def test_a_broken_plugin_fails_only_the_claims_that_name_it(bench, cli, site):
    (site / "example_plugins/compression.py").write_text("import missing_library")
    status, output = cli("lint")
    assert status == 2
    assert output.startswith("claims/p/text.yaml:2:1: the plugin `compression`")
    assert "missing_library" in output
    (bench.root / "claims/p/text.yaml").unlink()
    bench.claim(seeds=3, holds_if="x > -99")
    assert cli("verify")[0] == 0


def test_a_name_that_two_plugins_have_is_refused(bench, cli, site):
    (listing,) = site.glob("*.dist-info/entry_points.txt")
    listing.write_text(listing.read_text().replace("trimmed =", "median ="))
    bench.claim("text", seeds=6, over="median", holds_if="x > 0")
    status, output = cli("lint")
    assert status == 2
    assert "two plugins are named `median`" in output
