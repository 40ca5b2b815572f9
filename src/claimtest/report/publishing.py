"""Updating the report's folder. Only changed files are written, and a failed write changes nothing."""

import json
import re
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from claimtest.errors import StorageError
from claimtest.report.plain import encode

MANIFEST = ".manifest.json"
_STAGE = ".staging"
# The manifest may have been edited, so only files with names that a report uses are ever deleted.
_OURS = re.compile(r"(?!\.)[\w.~-]+/(summary\.md|[\w.~-]+\.(html|csv|webp))", re.ASCII)
_STAMP = re.compile(rb"<!--run-->.*?<!--/run-->", re.DOTALL)


class ReportFile(NamedTuple):
    """One file of the report. `key` is a digest of its inputs; `make` is called if that is new or empty.

    `stamp` is the HTML that goes between the page's `<!--run-->` marks. It names the run or the commit,
    which change far more often than the page does, so it is replaced without rendering.
    """

    key: str
    make: Callable[[], bytes]
    stamp: str = ""


def publish(folder: Path, outputs: dict[str, ReportFile], *, kept: set[str]) -> None:
    """Write `outputs`, and delete the other files of earlier reports, except those in `kept`."""
    before = _read_manifest(folder)
    after: dict[str, list[object]] = {name: [] for name in sorted(kept)}
    stage, staged = folder / _STAGE, dict[str, Path]()
    target = folder
    try:
        shutil.rmtree(stage, ignore_errors=True)
        stage.mkdir(parents=True)
        for name, output in outputs.items():
            target = folder / name
            after[name] = [output.key, _size_and_time(target), output.stamp]
            known = before.get(name, [])
            if output.key and known == after[name]:
                continue
            if target.is_dir():
                raise StorageError(f"cannot write {target}: a folder is in its place")
            data = target.read_bytes() if output.key and known[:2] == after[name][:2] else output.make()
            staged[name] = stage / str(len(staged))
            staged[name].write_bytes(_stamped(data, output.stamp))
            after[name][1] = _size_and_time(staged[name])
        target = folder / MANIFEST
        staged[MANIFEST] = stage / MANIFEST
        staged[MANIFEST].write_text(json.dumps(after))
        for target in {(folder / name).parent for name in staged}:
            target.mkdir(exist_ok=True)
        for name, draft in staged.items():
            draft.replace(target := folder / name)
    except OSError as error:
        raise StorageError(f"cannot write {target}: {error.strerror}") from None
    finally:
        shutil.rmtree(stage, ignore_errors=True)
    for name in filter(_OURS.fullmatch, before.keys() - after.keys()):
        with suppress(OSError):
            (folder / name).unlink()
            (folder / name).parent.rmdir()


def _stamped(page: bytes, stamp: str) -> bytes:
    return _STAMP.sub(lambda _: encode(f"<!--run-->{stamp}<!--/run-->"), page) if stamp else page


def _size_and_time(path: Path) -> str:
    """The file's size and time, which change when it is edited or replaced, but not when it is renamed."""
    try:
        stat = path.stat()
    except OSError:
        return "absent"
    return f"{stat.st_size}:{stat.st_mtime_ns}"


def _read_manifest(folder: Path) -> dict[str, list[object]]:
    try:
        entries = json.loads((folder / MANIFEST).read_bytes())
        return {name: entry for name, entry in entries.items() if isinstance(entry, list)}
    except (OSError, ValueError, AttributeError, RecursionError):
        return {}
