"""The cache on disk. An entry is written in one step and carries a checksum; a damaged one is a miss."""

import hashlib
import json
import os
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from claimtest import formats
from claimtest.engine.inputs import current
from claimtest.files import PREPARED, STATE, bytes_under, remove_tree, write_atomic

_DAY = 86_400
# Each trial that keeps files has a folder here.
KEPT = f"{STATE}/trials"


class Usage(NamedTuple):
    entries: int
    size: int


class Store:
    """Entries by kind ("trials" or "values") and key. With `only_run`, those that other runs wrote count as absent."""

    def __init__(self, root: Path, *, run: str = "", only_run: bool = False) -> None:
        self.root, self.run, self.only_run = root, run, only_run
        self.folder = root / STATE / "cache"
        self._inputs: dict[str, str] = {}

    def path(self, kind: str, key: str) -> str:
        """As text, since building a `Path` costs as much as reading the entry."""
        return f"{self.folder}/{kind}/{key[:2]}/{key}"

    def write(self, kind: str, key: str, head: dict[str, Any], body: bytes = b"") -> None:
        line = json.dumps({"format": formats.CACHE, "run": self.run, **head}).encode() + b"\n"
        write_atomic(Path(self.path(kind, key)), _checksum(line, body), line, body)

    def peek(self, kind: str, key: str) -> tuple[dict[str, Any], bytes] | None:
        """A whole entry, whether or not its inputs have changed since."""
        path = self.path(kind, key)
        try:
            with open(path, "rb") as stream:
                status = os.fstat(stream.fileno())
                checksum, line = stream.read(64), stream.readline()
                # With its size given, a large body is read without a copy.
                body = stream.read(max(0, status.st_size - stream.tell()))
        except OSError:
            return None
        if _checksum(line, body) != checksum:
            return None
        # Pruning goes by last use.
        if time.time() - status.st_mtime > _DAY / 24:
            with suppress(OSError):
                os.utime(path)
        head = json.loads(line.decode())
        return (head, body) if head["format"] == formats.CACHE else None

    def read(self, kind: str, key: str) -> tuple[dict[str, Any], bytes] | None:
        """An entry whose inputs are unchanged."""
        entry = self.peek(kind, key)
        if entry is None or (self.only_run and entry[0]["run"] != self.run) or self.changed(entry[0]):
            return None
        return entry

    def changed(self, head: dict[str, Any]) -> list[str]:
        """The inputs of an entry that are no longer what they were."""
        inputs = head.get("inputs", {})
        for name in inputs.keys() - self._inputs.keys():
            self._inputs[name] = current(self.root, name)
        return [name for name, state in inputs.items() if self._inputs[name] != state]

    def usage(self, kind: str) -> Usage:
        sizes = [stat.st_size for _, stat in self._files(kind)]
        return Usage(len(sizes), sum(sizes))

    def folder_usage(self) -> Usage:
        folders = self._folders()
        return Usage(len(folders), sum(map(bytes_under, folders)))

    def prune(self, *, days: float) -> Usage:
        """Remove the entries and folders that no run has used for `days`."""
        limit = time.time() - days * _DAY
        old = [(path, stat.st_size) for path, stat in self._files("*") if stat.st_mtime <= limit]
        for path, _ in old:
            path.unlink(missing_ok=True)
        for folder in self._folders():
            if folder.stat().st_mtime <= limit:
                old.append((folder, bytes_under(folder)))
                remove_tree(folder)
        return Usage(len(old), sum(size for _, size in old))

    def _folders(self) -> list[Path]:
        """What trials kept, and what checks prepared for them."""
        return [*self.root.glob(f"{KEPT}/*/"), *self.root.glob(f"{PREPARED}/*/*/")]

    def _files(self, kind: str) -> Iterator[tuple[Path, os.stat_result]]:
        for path in self.folder.glob(f"{kind}/*/*"):
            with suppress(FileNotFoundError):
                yield path, path.stat()


def _checksum(line: bytes, body: bytes) -> bytes:
    hashed = hashlib.sha256(line)
    hashed.update(body)
    return hashed.hexdigest().encode()


class CacheAccess(NamedTuple):
    """How the run `id` uses the cache of the workspace at `root`. Without `use_cache` it reads only its own entries."""

    root: Path
    id: str
    use_cache: bool = True

    def store(self) -> Store:
        return Store(self.root, run=self.id, only_run=not self.use_cache)
