"""What `init`, `new` and `import` print, from wherever in the workspace they are typed."""

import pytest
from typer.testing import CliRunner

from claimtest.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return lambda *words: CliRunner().invoke(app, words, catch_exceptions=False).stdout


def test_init_says_where_to_go_and_what_it_kept(run, tmp_path):
    assert "cd 'my review'" in run("init", "my review")
    (tmp_path / "my review" / ".gitignore").write_text("mine")
    again = run("init", "my review")
    assert "nothing was changed" in again
    assert "Kept your own my review/.gitignore" in again


def test_new_finds_the_workspace_from_a_folder_inside_it(run, tmp_path, monkeypatch):
    run("init")
    monkeypatch.chdir(tmp_path / "checks")
    printed = run("new", "p/runs.yaml", "-t", "results")
    assert printed.splitlines()[:2] == ["Wrote ../claims/p/runs.yaml", "Wrote ../claims/p/runs.csv"]
    assert printed.endswith("claimtest verify p/runs\n")


def test_import_accounts_for_every_passage(run, tmp_path):
    run("init")
    (tmp_path / "review.txt").write_text(
        "The paper is well written.\n\n1. Eq. 2 is wrong.\n2. No error bars.\n"
    )
    first = run("import", "review.txt", "--paper", "p")
    assert "Added 2 concerns" in first
    assert "(`--all` imports these too):\n  The paper is well written.\n" in first

    paper = tmp_path / "claims" / "p" / "paper.yaml"
    text = paper.read_text()
    paper.write_text(text[: text.index("  eq-wrong:")] + text[text.index("  no-error-bars:") :])
    second = run("import", "review.txt", "--paper", "p", "--all").splitlines()
    assert second[0] == "Added 1 concern to claims/p/paper.yaml"
    assert second[2:4] == ["Already there: 1 concern", "Left out, since you deleted them before: 1 concern"]
