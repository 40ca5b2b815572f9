"""The first import of a library, which only a cold worker makes, and which so must not affect a trial."""

import sys
import threading
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from types import ModuleType
from typing import Any, Self

from claimtest.engine.worker import seeding


class LibraryImports:
    """While in force, an import leaves the random generators as they were, and seeds torch's if it loads it.

    `importing` is called with True before an import and False after it, so that its time can be left out.
    """

    def __init__(self, importing: Callable[[bool], None]) -> None:
        self._importing, self._busy = importing, False

    def __enter__(self) -> Self:
        sys.meta_path.insert(sys.meta_path.index(PathFinder), self)
        return self

    def __exit__(self, *_: object) -> None:
        sys.meta_path.remove(self)

    def find_spec(self, name: str, path: Sequence[str] | None, target: Any = None) -> ModuleSpec | None:
        if self._busy or threading.current_thread() is not threading.main_thread():
            return None
        spec: Any = PathFinder.find_spec(name, path, target)
        # Other loaders, such as a zip file's, serve many modules and must not be altered.
        if spec is not None and hasattr(spec.loader, "path"):
            spec.loader.exec_module = lambda module: self._execute(spec.loader, module)
        return spec

    def _execute(self, loader: Any, module: ModuleType) -> None:
        del loader.exec_module
        self._busy = True
        self._importing(True)
        try:
            with seeding.preserved():
                loader.exec_module(module)
        finally:
            self._busy = False
            self._importing(False)
