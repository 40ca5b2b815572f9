import shutil
from pathlib import Path

import pytest


@pytest.fixture
def stored_name():
    return "workspace"


@pytest.fixture
def stored(stored_name, tmp_path, monkeypatch):
    """A copy of the workspace that a release stored, as the current folder."""
    root = shutil.copytree(Path(__file__).with_name(stored_name), tmp_path / "stored")
    (root / "reports").mkdir()
    shutil.move(root / "results.json", root / "reports")
    monkeypatch.chdir(root)
    return root
