"""One trial, as it travels to a worker."""

from pathlib import PurePath
from typing import Any, NamedTuple

from claimtest.sources import Code


class Subject(NamedTuple):
    """All that the seeds of one arm share. `name` stands for the check and arguments, whatever the code."""

    name: str
    kind: str
    check: str
    arguments: dict[str, Any]
    code: Code
    libraries: dict[str, str]
    device: str
    exclusive: bool
    timeout: float


class Task(NamedTuple):
    """Trials with one `key` give the same numbers, as long as the inputs that they read are unchanged."""

    key: str
    subject: Subject
    seed: int
    draws: bool = False


def is_script(path: PurePath) -> bool:
    """Whether a file that a command names is surely code, and never its output."""
    return path.suffix.lower() in (
        ".py",
        ".r",
        ".jl",
        ".m",
        ".sh",
        ".js",
        ".mjs",
        ".pl",
        ".rb",
        ".lua",
        ".jar",
    )
