"""The `Reader` protocol: is this file mine, and what are its rows?"""

from abc import abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from claimtest.errors import InputError, Problem

MAX_BYTES = 50 << 20
MAX_COLUMNS = 2_000
MAX_ROWS = 1_000_000
MAX_CELLS = 20_000_000
HEADER_WITHIN = 100
_MAX_PROBLEMS = 20


class Row(NamedTuple):
    """Cells as text, so that `3.10` keeps its digits, and the line on which the row starts."""

    line: int
    cells: list[str]


@dataclass
class Sheet:
    """The rows of a file, and the problems found in it so far. `shown` is the file's name in messages.

    Without a `header`, it is looked for among the first rows. `separator` is set for delimited text.
    """

    shown: str
    header: Row | None = None
    separator: str = ""
    rows: list[Row] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)
    _cells: int = 0

    def add(self, line: int, cells: list[str]) -> None:
        """Append a row, or raise `InputError` if the table has grown past the limits."""
        self._cells += len(cells)
        if len(self.rows) >= MAX_ROWS + HEADER_WITHIN or self._cells > MAX_CELLS:
            self.report(line, f"the table has more than {MAX_ROWS:,} rows or {MAX_CELLS:,} cells")
            self.raise_problems()
        self.rows.append(Row(line, cells))

    def report(self, line: int | None, message: str) -> None:
        """Note a problem and go on, so that the user sees all of them at once."""
        self.problems.append(Problem(self.shown, line, None, message))

    def raise_problems(self) -> None:
        if not self.problems:
            return
        problems = sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line or 0)
        if (more := len(problems) - _MAX_PROBLEMS) > 1:
            problems[_MAX_PROBLEMS:] = [Problem(self.shown, None, None, f"and {more:,} more problems")]
        raise InputError(*problems)


class Reader(Protocol):
    """A format of result files, for the check `results`. Both methods are called in a worker process."""

    # Of the readers that accept a file, the one with the highest priority reads it. The built-in ones are below 0.
    priority: int = 0

    @abstractmethod
    def accepts(self, path: Path, shown: str) -> bool:
        """Whether the file is in this format. `shown` is its name in messages."""

    @abstractmethod
    def read(self, path: Path, shown: str, options: Mapping[str, Any]) -> list[Sheet]:
        """Return a sheet for each table that the file may hold; a claim uses the one with its columns.

        `options` has the claim's `decimal`.
        """
