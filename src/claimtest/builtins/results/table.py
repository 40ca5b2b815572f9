"""The rows of all the files that a claim names. Claims share the rows, and each gathers problems of its own."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import Any, TypeVar

from claimtest.builtins.results.columns import CodedColumn, Indices, Labels
from claimtest.errors import InputError, Problem, suggest
from claimtest.plugins import Caution
from claimtest.readers.names import quoted, rule_name, tidy

ABSENT = -1
T = TypeVar("T")

_MAX_PROBLEMS = 20
# Apart, since a pattern that starts with a fixed text is found many times faster.
_PADDED = tuple(map(re.compile, (r"\n0\d", r"\.0", ",0")))
_WHOLE = re.compile(r"0*(\d{1,40})(?:[.,]00?)?")


@dataclass
class RunTable:
    """`shown` is the file or pattern. A row is from `files[origins[row]]`, on `lines[row]`, which may be 0 for none."""

    shown: str
    files: list[str]
    headings: list[str]
    header_line: int | None
    separator: str
    problems: list[Problem]
    # What the verdict should say of how the rows were chosen.
    notes: list[str]
    cautions: list[Caution]
    columns: list[CodedColumn]
    origins: Indices
    lines: Indices
    # The columns whose cells name a row that has no line.
    naming: Sequence[int] = ()
    _unlisted_problems: int = 0
    _surveys: dict[tuple[object, object], Any] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.lines)

    def for_one_claim(self) -> "RunTable":
        return replace(self, problems=list(self.problems), notes=list(self.notes))

    def once(self, survey: Callable[["RunTable", Any], T], column: object) -> T:
        """The result of a pass over a whole column, which is made once for all claims."""
        if (survey, column) not in self._surveys:
            self._surveys[survey, column] = survey(self, column)
        return self._surveys[survey, column]

    def cell(self, row: int, column: int) -> str:
        return self.columns[column].cell(row)

    def heading(self, column: int) -> str:
        """In backticks."""
        return quoted([self.headings[column]])

    def texts(self, column: int) -> Labels:
        return self.once(_texts, column)

    def ids(self, *columns: int) -> Labels:
        """Seeds, items or tasks. A spreadsheet or a data frame turns seed 3 into 3.0, which is undone."""
        return self.once(_ids, tuple(dict.fromkeys(columns)))

    def column(self, name: str, role: str) -> int:
        """Find a column by its heading or by its name in rules; report one that is absent or in doubt."""
        headings, spelt = self.headings, self.once(_rule_names, None)
        alike = [i for i, other in enumerate(spelt) if other == rule_name(name)]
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
            names = list(filter(None, spelt))
            hint = suggest(rule_name(name), names) or f"; the columns are {quoted(names, 20)}"
            message = f"no column `{name}` for {role}{hint}"
        self.report(None, message)
        return ABSENT

    def place(self, row: int, beside: int) -> str:
        """Where `row` is, for a message at the row `beside`: "on line 3", with the file if that is another."""
        file, line = self.files[self.origins[row]], self.lines[row]
        if self.origins[row] == self.origins[beside]:
            return f"on line {line}" if line else "in another row"
        return f"on line {line} of `{file}`" if line else f"in `{file}`"

    def report(self, row: int | None, message: str) -> None:
        """Note a problem at a row or, for None, at the header, and go on, so that the user sees all at once."""
        if row is None:
            self.problems.append(Problem(self.shown, self.header_line, None, message))
            return
        if not (line := int(self.lines[row])):
            cells = [
                f"{self.heading(c)} is {quoted([text])}" for c in self.naming if (text := self.cell(row, c))
            ]
            message = f"where {' and '.join(cells)}: {message}" if cells else message
        self.problems.append(Problem(self.files[self.origins[row]], line or None, None, message))

    def report_each(self, rows: Indices, message_at: Callable[[int], str]) -> None:
        """Of a flood of problems, only those that could be shown are worded."""
        for row in rows[: 2 * _MAX_PROBLEMS].tolist():
            self.report(row, message_at(row))
        self._unlisted_problems += len(rows[2 * _MAX_PROBLEMS :])

    def require_rows(self) -> None:
        if not len(self):
            if not self.problems:
                cause = "there are no rows under the header" if self.headings else "the file is empty"
                self.problems.append(Problem(self.shown, None, None, cause))
            self.raise_problems()

    def raise_problems(self) -> None:
        if not self.problems:
            return
        problems = sorted(
            dict.fromkeys(self.problems), key=lambda p: (p.file != self.shown, p.file, p.line or 0)
        )
        if (more := len(problems) + self._unlisted_problems - _MAX_PROBLEMS) > 1:
            problems[_MAX_PROBLEMS:] = [Problem(self.shown, None, None, f"and {more:,} more problems")]
        raise InputError(*problems)


def _rule_names(table: RunTable, _: None) -> list[str]:
    return list(map(rule_name, table.headings))


def _texts(table: RunTable, column: int) -> Labels:
    found = table.columns[column]
    labels = Labels(table.headings[column], found.codes, found.texts())
    return labels.renamed(labels.names) if len(labels.names) == len(table) else labels


def _ids(table: RunTable, columns: tuple[int, ...]) -> Labels:
    if len(columns) > 1:
        return reduce(Labels.joined, map(table.ids, columns))
    texts = table.texts(columns[0])
    lines = "\n" + "\n".join(texts.names)
    if not any(pattern.search(lines) for pattern in _PADDED):
        return texts
    return texts.renamed([whole[1] if (whole := _WHOLE.fullmatch(name)) else name for name in texts.names])
