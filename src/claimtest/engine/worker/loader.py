"""Imports the workspace's modules from the bytes that were hashed, never from the disk or a `.pyc`."""

import linecache
import sys
from collections.abc import Sequence
from functools import lru_cache
from importlib.machinery import ModuleSpec, PathFinder
from importlib.util import decode_source
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, Self

from claimtest.engine.inputs import Inputs, file_input
from claimtest.files import digest
from claimtest.sources import Code, Sources
from claimtest.sources.libraries import is_installed_file


@lru_cache(maxsize=1024)
def _compiled(data: bytes, path: str) -> tuple[CodeType, list[str]]:
    return compile(data, path, "exec", dont_inherit=True), decode_source(data).splitlines(keepends=True)


class _FromBytes:
    def __init__(self, data: bytes, path: str) -> None:
        self.data, self.path = data, path

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        code, lines = _compiled(self.data, self.path)
        linecache.cache[self.path] = (len(self.data), None, lines, self.path)
        exec(code, vars(module))


class Importer:
    """In force for one trial. Its modules are then forgotten, so that no state passes to the next trial.

    `late` gathers the files of modules that no import statement named, or that a changed `sys.path` found.
    """

    def __init__(self, root: Path, code: Code) -> None:
        self.sources = Sources(root, code.sources.values())
        self.late: Inputs = {}
        # The root is on the path only for the processes that a check spawns.
        self._hashed, self._path = code.sources, [*sys.path, str(root)]
        self._loaded: set[str] = set()

    def __enter__(self) -> Self:
        sys.meta_path.insert(0, self)
        sys.path[:] = self._path
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)
        sys.path[:] = self._path[:-1]
        for name in self._loaded:
            sys.modules.pop(name, None)

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if source := self.sources.module(name):
            file = self.sources.root / source.path
            folder = file.parent if file.suffix == ".py" else file
            return self._spec(name, source.data, file, [str(folder)] if source.is_package else None)
        if name.rpartition(".")[0] not in self._loaded and (path is not None or sys.path == self._path):
            return None
        spec = PathFinder.find_spec(name, path)
        if spec is None or name in sys.stdlib_module_names or is_installed_file(spec.origin or ""):
            return None
        if spec.origin is None and not PathFinder.find_spec(name, self._path):
            self._loaded.add(name)
        if not (spec.origin or "").endswith(".py") or (
            path is None and spec == PathFinder.find_spec(name, self._path)
        ):
            return None
        file = Path(str(spec.origin))
        return self._spec(name, file.read_bytes(), file, spec.submodule_search_locations)

    def _spec(self, name: str, data: bytes, file: Path, folders: list[str] | None) -> ModuleSpec:
        if name not in self._hashed and file.is_file():
            self.late[file_input(self.sources.root, file)] = digest(data)
        self._loaded.add(name)
        loader: Any = _FromBytes(data, str(file))
        spec = ModuleSpec(name, loader, origin=str(file))
        spec.has_location, spec.submodule_search_locations = True, folders
        return spec
