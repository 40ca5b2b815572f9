"""Every command, argument and flag of the release. Later ones may join them."""

import json
import re
import subprocess
import sys

import pytest

import claimtest
from claimtest.cli import run

FLAGS = {
    "": "--version",
    "verify": "--profile --jobs -j --strict --dry-run --no-cache --seed-offset --device --scheduler",
    "lint": "",
    "accept": "--profile",
    "explain": "--profile --seed-offset --device",
    "replay": "--arm --seed --at --control --pdb --profile --device",
    "report": "--open --export --output -o",
    "init": "--examples",
    "new": "--template -t",
    "import": "--paper --all",
    "schema": "",
    "data": "",
    "data list": "",
    "data fetch": "",
    "cache": "",
    "cache prune": "--days --all",
}
TEMPLATES = (
    "summary arithmetic derivative identity inequality results command ablation baseline shift equivariance"
)


@pytest.mark.parametrize("command", FLAGS)
def test_help_lists_every_flag(command, capsys):
    assert run([*command.split(), "--help"]) == 0
    listed = set(re.findall(r"(?<![\w-])--?[a-z][a-z-]*", capsys.readouterr().out))
    assert set(FLAGS[command].split()) <= listed


@pytest.mark.parametrize(
    "line",
    [
        "--version",
        "lint",
        "verify p/summary arithmetic --dry-run --profile full --seed-offset 1000 --device cpu --no-cache",
        "verify claims/p/summary.yaml summary-* --strict -j 1 --no-cache",
        "verify summary --jobs 1 --seed-offset 1000",
        "accept p/summary p/rate --profile full",
        "explain p/median --profile full --seed-offset 0 --device cpu",
        "report",
        "data list",
        "data fetch start",
        "cache",
        "cache prune",
        "cache prune --days 0.5",
        "cache prune --all",
    ],
)
def test_a_command_is_carried_out(stored, line):
    assert run(line.split()) == 0


def test_replay_in_a_process_of_its_own(stored):
    line = "replay p/mean[offset=3] --arm ours --seed 0 --at 2 --control --profile full --device cpu"
    done = subprocess.run([sys.executable, "-m", "claimtest", *line.split()], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    # 3 - 5 * 2 + 0.2 * ((0.618 - 1.3) % 1)
    assert "-6.936" in done.stdout


@pytest.mark.parametrize("flag", ["--output", "-o"])
def test_export_writes_the_named_file(stored, flag):
    assert run(["report", "--export", "p", flag, "one.html"]) == 0
    assert "An invented paper" in (stored / "one.html").read_text()


@pytest.mark.parametrize(
    ("arguments", "key"), [([], "holds_if"), (["claim"], "holds_if"), (["paper"], "pictures")]
)
def test_schema(arguments, key, capsys):
    assert run(["schema", *arguments]) == 0
    assert key in json.loads(capsys.readouterr().out)["properties"]


def test_init_new_and_import_make_a_valid_workspace(tmp_path, monkeypatch):
    assert run(["init", str(tmp_path / "made")]) == 0
    monkeypatch.chdir(tmp_path / "made")
    assert run(["init"]) == 0
    for name in TEMPLATES.split():
        assert run(["new", f"p/{name}", "--template", name]) == 0
    assert run(["new", "p/short", "-t", "summary"]) == 0
    review = tmp_path / "review.md"
    review.write_text("## Weaknesses\n\n1. The baseline is not tuned, so the gain may not be real.\n")
    assert run(["import", str(review), "--paper", "p", "--all"]) == 0
    workspace = claimtest.lint(".")
    assert {key.partition("[")[0] for key in workspace.claims["quick"]} == {
        f"p/{name}" for name in [*TEMPLATES.split(), "short"]
    }
    assert len(workspace.unclaimed) == 1


def test_exit_statuses(stored):
    claim = stored / "claims/p/summary.yaml"
    claim.write_text(claim.read_text().replace("78.3", "79.3"))
    assert run(["verify", "summary"]) == 0
    assert run(["verify", "summary", "--strict"]) == 1
    claim.write_text(claim.read_text().replace("holds_if", "holds_iff"))
    assert run(["verify"]) == 2
