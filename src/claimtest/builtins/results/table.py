"""A file's data rows under their header. Claims share the rows, and each gathers problems of its own."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any, TypeVar

from claimtest.errors import suggest
from claimtest.plugins import Row, Sheet
from claimtest.readers.names import quoted, rule_name, tidy

ABSENT = -1
T = TypeVar("T")


def cell(row: Row, column: int) -> str:
    # A JSON record lacks the keys that first appear in later records.
    return tidy(row.cells[column]) if column < len(row.cells) else ""


@dataclass
class RunTable(Sheet):
    header: Row = Row(1, [])  # noqa: RUF009
    # What the verdict should say of how the rows were chosen.
    notes: list[str] = field(default_factory=list)
    _by_column: dict[tuple[object, int], Any] = field(default_factory=dict)

    def for_one_claim(self) -> "RunTable":
        return replace(self, problems=list(self.problems), notes=list(self.notes))

    def once(self, survey: Callable[["RunTable", int], T], column: int) -> T:
        """The result of a pass over a whole column, which is made once for all claims."""
        if (survey, column) not in self._by_column:
            self._by_column[survey, column] = survey(self, column)
        return self._by_column[survey, column]

    def column(self, name: str, role: str) -> int:
        """Find a column by its heading or by its name in rules; report one that is absent or in doubt."""
        headings = self.header.cells
        alike = [i for i, heading in enumerate(headings) if rule_name(heading) == rule_name(name)]
        found = [i for i in alike if headings[i] == tidy(name)] or alike
        if len(found) == 1:
            if others := [headings[i] for i in alike if i not in found and name == rule_name(name)]:
                self.notes.append(
                    f'`{name}` is the column with just that heading. For the other, write `"{others[0]}"`.'
                )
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


def rows_by_text(table: RunTable, column: int) -> dict[str, list[Row]]:
    found: dict[str, list[Row]] = {}
    for row in table.rows:
        found.setdefault(cell(row, column), []).append(row)
    return found
