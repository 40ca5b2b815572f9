"""A workspace with its locks and data declarations: all that is read before anything runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from claimtest.data import Declaration, declarations
from claimtest.errors import InputError, Problem
from claimtest.observing import matching
from claimtest.results.lock import Lock, read_lock
from claimtest.spec import Workspace, find_root, load_workspace, normal_name

T = TypeVar("T")


@dataclass
class Project:
    workspace: Workspace
    locks: dict[str, Lock]
    datasets: dict[str, Declaration]

    @property
    def root(self) -> Path:
        return self.workspace.root


def load_project(folder: str | Path) -> Project:
    """The workspace at or above `folder`, or one `InputError` with everything that is wrong in it."""
    root, problems = find_root(Path(folder)), list[Problem]()

    def attempt(read: Callable[..., T], *arguments: str) -> T | None:
        try:
            return read(root, *arguments)
        except InputError as error:
            problems.extend(error.problems)
            return None

    workspace, datasets = attempt(load_workspace), attempt(declarations)
    papers = [path.parent.name for path in matching(root, "claims/[!.]*/verdicts.lock")]
    locks = {normal_name(paper): attempt(read_lock, paper) or {} for paper in papers}
    if workspace is None or problems:
        raise InputError(*problems)
    return Project(workspace, locks, datasets or {})


def lint(workspace: str | Path = ".") -> Workspace:
    """Validate every file and run nothing. Raises `InputError`; the rest is in `warnings` and `unclaimed`."""
    return load_project(workspace).workspace
