import shutil
from pathlib import Path

import pytest


@pytest.fixture
def stored(tmp_path, monkeypatch):
    """A copy of the workspace that the release stored, as the current folder."""
    root = shutil.copytree(Path(__file__).with_name("workspace"), tmp_path / "stored")
    (root / "reports").mkdir()
    shutil.move(root / "results.json", root / "reports")
    monkeypatch.chdir(root)
    return root
