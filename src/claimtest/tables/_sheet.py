"""A table as text cells with line numbers, whichever format it came in."""

from dataclasses import dataclass, field
from typing import NamedTuple

from claimtest.errors import InputError, Problem, suggest
from claimtest.tables._names import quoted, rule_name, tidy

ABSENT = -1
_MAX_ROWS = 1_000_000
_MAX_CELLS = 20_000_000
MAX_COLUMNS = 2_000
_MAX_PROBLEMS = 20


class Row(NamedTuple):
    line: int
    cells: list[str]

    def cell(self, column: int) -> str:
        # A JSON record stops short of the keys that later records brought.
        return tidy(self.cells[column]) if column < len(self.cells) else ""


@dataclass
class Sheet:
    """The cells of one file, and the problems found in it so far."""

    shown: str
    header: Row = field(default_factory=lambda: Row(1, []))
    rows: list[Row] = field(default_factory=list)
    point_is_decimal: bool = True
    problems: list[Problem] = field(default_factory=list)
    _size: int = 0

    def add(self, row: Row) -> None:
        self._size += len(row.cells)
        if len(self.rows) == _MAX_ROWS or self._size > _MAX_CELLS:
            self.report(row.line, f"the table has more than {_MAX_ROWS:,} rows or {_MAX_CELLS:,} cells")
            self.raise_problems()
        self.rows.append(row)

    def report(self, line: int | None, message: str) -> None:
        self.problems.append(Problem(self.shown, line, None, message))

    def raise_problems(self) -> None:
        if not self.problems:
            return
        problems = sorted(dict.fromkeys(self.problems), key=lambda problem: problem.line or 0)
        if (more := len(problems) - _MAX_PROBLEMS) > 1:
            problems[_MAX_PROBLEMS:] = [Problem(self.shown, None, None, f"and {more:,} more problems")]
        raise InputError(*problems)

    def column(self, name: str, role: str) -> int:
        """Find a column by its heading or by its name in rules; report one that is absent or in doubt."""
        headings = self.header.cells
        found = [i for i, heading in enumerate(headings) if heading == tidy(name)]
        found = found or [i for i, heading in enumerate(headings) if rule_name(heading) == rule_name(name)]
        if len(found) == 1:
            return found[0]
        if found:
            numbers = " and ".join(str(i + 1) for i in found[:8])
            message = f"`{name}` could mean column {numbers}; give each its own heading"
        else:
            names = [rule_name(heading) for heading in headings if heading]
            hint = suggest(rule_name(name), names) or f"; the columns are {quoted(names, 20)}"
            message = f"no column `{name}` for {role}{hint}"
        self.report(self.header.line, message)
        return ABSENT
