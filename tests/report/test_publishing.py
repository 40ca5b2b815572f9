import errno
import json
from pathlib import Path

import pytest

from claimtest.errors import StorageError
from claimtest.report.publishing import MANIFEST, ReportFile, publish


def files(**pages):
    return {f"paper/{name}.html": ReportFile(text, text.encode) for name, text in pages.items()}


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@pytest.mark.parametrize("failing", range(4))
def test_a_full_disk_leaves_the_last_report_whole(tmp_path, monkeypatch, failing):
    publish(tmp_path, files(a="old", b="old", gone="old"), kept=set())
    before, opened, writes = snapshot(tmp_path), Path.open, iter(range(10))

    def fill(path, mode="r", *rest, **options):
        stream = opened(path, mode, *rest, **options)
        if "w" in mode and next(writes) == failing:
            stream.close()
            raise OSError(errno.ENOSPC, "No space left on device")
        return stream

    monkeypatch.setattr(Path, "open", fill)
    with pytest.raises(StorageError, match="No space left"):
        publish(tmp_path, files(a="new", b="new", c="new"), kept=set())
    assert snapshot(tmp_path) == before


def test_a_folder_in_a_pages_place_changes_nothing(tmp_path):
    publish(tmp_path, files(a="old"), kept=set())
    (tmp_path / "paper/b.html").mkdir()
    before = snapshot(tmp_path)
    with pytest.raises(StorageError, match=r"b\.html: a folder"):
        publish(tmp_path, files(a="new", b="new"), kept=set())
    assert snapshot(tmp_path) == before


def test_stale_files_go_and_a_users_stay(tmp_path):
    others = {
        name: ReportFile("", b"x".strip) for name in ("figures/1.webp", "figures/2.webp", "old/index.html")
    }
    publish(tmp_path, files(a="a", b="b") | others, kept=set())
    mine = ["README.md", "paper/notes.html", "figures/mine.webp"]
    for name in mine:
        (tmp_path / name).write_text("mine")
    publish(tmp_path, files(a="a"), kept={"figures/1.webp"})
    left = {path.relative_to(tmp_path).as_posix() for path in snapshot(tmp_path)}
    assert left == {*mine, MANIFEST, "paper", "paper/a.html", "figures", "figures/1.webp"}
    publish(tmp_path, files(a="a"), kept=set())
    assert not (tmp_path / "figures/1.webp").exists()


@pytest.mark.parametrize("manifest", ["{", "[]", json.dumps({"../mine.html": [], "README.md": [], "x": 1})])
def test_a_damaged_manifest_costs_nothing(tmp_path, manifest):
    (folder := tmp_path / "reports").mkdir()
    for path in (tmp_path / "mine.html", folder / "README.md", folder / MANIFEST):
        path.write_text(manifest)
    publish(folder, files(a="a"), kept=set())
    assert all(
        path.exists() for path in (tmp_path / "mine.html", folder / "README.md", folder / "paper/a.html")
    )


def test_an_edited_or_deleted_page_is_restored(tmp_path):
    publish(tmp_path, files(a="a", b="b"), kept=set())
    (tmp_path / "paper/a.html").write_text("edited")
    (tmp_path / "paper/b.html").unlink()
    publish(tmp_path, files(a="a", b="b"), kept=set())
    assert [(tmp_path / f"paper/{name}.html").read_text() for name in "ab"] == ["a", "b"]
