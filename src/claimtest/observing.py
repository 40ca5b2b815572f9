"""What a run learns from the disk, noted so that a later run can tell whether all of it still holds."""

import hashlib
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import wraps
from pathlib import Path
from typing import Any, Literal, ParamSpec, TypeVar

from claimtest.errors import ClaimtestError

P = ParamSpec("P")
T = TypeVar("T")

# A function's name, its arguments, its keyword arguments in pairs, and a digest of its answer.
Observation = tuple[str, tuple[Any, ...], tuple[tuple[str, Any], ...], str]

_FUNCTIONS: dict[str, Callable[..., object]] = {}
_noted: ContextVar[dict[Observation, None] | None] = ContextVar("noted", default=None)


def observed(function: Callable[P, T]) -> Callable[P, T]:
    """Mark a function that only reads. Its arguments are paths, text or numbers; `repr` shows its whole answer."""
    name = f"{function.__module__}.{function.__qualname__}"
    _FUNCTIONS[name] = function

    @wraps(function)
    def noting(*arguments: P.args, **options: P.kwargs) -> T:
        if (noted := _noted.get()) is None:
            return function(*arguments, **options)
        # What the function reads in turn is covered by its answer. A call that fails has none, and never holds.
        outer, found = _noted.set(None), ""
        try:
            found = _digest(answer := function(*arguments, **options))
            return answer
        finally:
            _noted.reset(outer)
            noted[name, arguments, tuple(options.items()), found] = None

    return noting


@contextmanager
def observing() -> Iterator[Iterable[Observation]]:
    """Gather this thread's observations. A file that changed between two reads gives two, which never both hold."""
    outer = _noted.set(noted := dict[Observation, None]())
    try:
        yield noted
    finally:
        _noted.reset(outer)


def still_hold(observations: Iterable[Observation]) -> bool:
    """Whether each function, called again, answers as it did."""
    try:
        return all(
            _digest(_FUNCTIONS[name](*arguments, **dict(options))) == found
            for name, arguments, options, found in observations
        )
    except (ClaimtestError, OSError):
        return False


def _digest(answer: object) -> str:
    return hashlib.sha256(repr(answer).encode()).hexdigest()


@observed
def kind_of(path: Path) -> Literal["folder", "file", "other"] | None:
    """None if nothing is there."""
    if os.path.isfile(path):
        return "file"
    return "folder" if os.path.isdir(path) else "other" if os.path.exists(path) else None


@observed
def matching(folder: Path, pattern: str) -> list[Path]:
    return sorted(folder.glob(pattern))
