"""A snapshot of the workspace's Python modules. Each file is read once, so what is hashed is what runs."""

import os
import re
import sys
from collections.abc import Iterable
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from claimtest.errors import file_error
from claimtest.files import digest
from claimtest.sources.outline import Outline, outline


class Source(NamedTuple):
    """A module. `path` is relative to the workspace; a folder without `__init__.py` has no bytes."""

    name: str
    path: str
    is_package: bool
    data: bytes
    outline: Outline


class Code(NamedTuple):
    """Some modules with all that they import: `sources` from the workspace, `outside` from elsewhere."""

    sources: dict[str, Source]
    outside: list[str]
    digest: str


NO_CODE = Code({}, [], "")


class Sources:
    def __init__(self, root: Path, known: Iterable[Source] = ()) -> None:
        self.root = root
        self._modules: dict[str, Source | None] = {source.name: source for source in known}
        self._closures: dict[tuple[str, ...], Code] = {}

    def module(self, name: str) -> Source | None:
        """The workspace's module of that dotted name, if it has one."""
        if name not in self._modules:
            self._modules[name] = self._read(name)
        return self._modules[name]

    def closure(self, *names: str) -> Code:
        """These modules, with all that they import."""
        if names not in self._closures:
            sources: dict[str, Source] = {}
            outside, waiting = set(), list(names)
            while waiting:
                parts = waiting.pop().split(".")
                if not self.module(parts[0]):
                    outside.add(".".join(parts[:2]) if parts[0] == "claimtest" else parts[0])
                    continue
                for end in range(len(parts)):
                    source = self.module(".".join(parts[: end + 1]))
                    if source and source.name not in sources:
                        sources[source.name] = source
                        waiting += source.outline["imports"]
            # Git may change line endings at checkout, and Python reads both alike.
            hashes = [(name, digest(sources[name].data.replace(b"\r\n", b"\n"))) for name in sorted(sources)]
            self._closures[names] = Code(sources, sorted(outside - {""}), digest(hashes))
        return self._closures[names]

    def _read(self, name: str) -> Source | None:
        parent, _, last = name.rpartition(".")
        if not re.fullmatch(r"[\w-]+", last) or name in sys.stdlib_module_names or name == "claimtest":
            return None
        if parent and not ((package := self.module(parent)) and package.is_package):
            return None
        if (found := _locate(self.root, name)) is None:
            return None
        path, is_package, data = found
        return Source(name, path, is_package, data, outline(data, name if is_package else parent))


def _locate(root: Path, name: str) -> tuple[str, bool, bytes] | None:
    """A module's path, whether it is a package, and its bytes."""
    stem = name.replace(".", "/")
    for path, is_package in ((f"{stem}/__init__.py", True), (f"{stem}.py", False)):
        if os.path.isfile(f"{root}/{path}"):
            try:
                return path, is_package, (root / path).read_bytes()
            except OSError as error:
                raise file_error(path, f"cannot be read: {error.strerror}") from None
    # As in Python, a bare folder such as `datasets/` gives way to an installed package of its name.
    if os.path.isdir(f"{root}/{stem}") and ("." in name or name == "checks" or not _installed(name)):
        return stem, True, b""
    return None


def _installed(name: str) -> bool:
    spec = PathFinder.find_spec(name)
    return bool(spec and spec.origin)
