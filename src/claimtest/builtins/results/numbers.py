"""Numbers as they are printed: either decimal mark, grouped digits, percent signs."""

import math
import re

from claimtest import printed
from claimtest.builtins.results.table import RunTable, cell, rows_by_text
from claimtest.plugins import Row
from claimtest.readers.names import quoted

_OTHER = {".": ",", ",": "."}
_MARK_NAMES = {".": "decimal point", ",": "decimal comma"}
_TRUTH = {"true": 1.0, "false": 0.0, "yes": 1.0, "no": 0.0}


def readings(text: str) -> dict[str, float]:
    """Give the value of `text` under each decimal mark that fits it: `1,234` has two, `n/a` none."""
    return {mark: float(number) for mark, number in printed.readings(text).items() if number.unit != "×"}


def names_percent(heading: str) -> bool:
    """`Accuracy (%)` does, and `Accuracy with 10% of the data` does not."""
    return bool(re.search(r"(?<!\d)%", heading))


class Numbers:
    """Reads a table's cells, settling a doubtful decimal mark only by what the file itself shows."""

    def __init__(self, table: RunTable, decimal: str | None) -> None:
        self._table = table
        self._decimal = decimal
        # The columns that were read and are percentages, by their cells or their heading.
        self.percent: set[int] = set()

    def read_column(self, rows: list[Row], column: int) -> list[float]:
        """Read one metric in `rows`. A cell that cannot be read is reported, and NaN holds its place."""
        name = quoted([self._table.header.cells[column]])
        marks: dict[str, tuple[int, str]] = {}
        scales: dict[bool, tuple[int, str]] = {}
        values = []
        for row in rows:
            text = cell(row, column)
            found = readings(text)
            value = self.choose(row, column, found) if found else _TRUTH.get(text.lower())
            if found:
                scales.setdefault(text.endswith(("%", "％")), (row.line, text))
                if len(found) == 1:
                    marks.setdefault(next(iter(found)), (row.line, text))
            if (value is None and not found) or (value is not None and not math.isfinite(value)):
                self._table.report(row.line, _not_a_number(name, text))
            values.append(math.nan if value is None else value)
        if len(marks) == 2 and not self._decimal:
            self._report_mixture(name, list(marks.values()), "use one decimal mark throughout")
        if len(scales) == 2:
            # 0.763 beside 76.3% is either the same score or a hundredth of it.
            self._report_mixture(name, list(scales.values()), "give every value a percent sign, or none")
        if True in scales or names_percent(self._table.header.cells[column]):
            self.percent.add(column)
        return values

    def choose(self, row: Row, column: int, found: dict[str, float]) -> float | None:
        """Pick among a cell's readings, or report why that would be a guess."""
        if self._decimal:
            if self._decimal not in found:
                message = f"`{cell(row, column)}` does not have the {_MARK_NAMES[self._decimal]}"
                self._table.report(row.line, f"{message} that the claim's `decimal` declares")
            return found.get(self._decimal)
        if len(set(found.values())) == 1:
            return next(iter(found.values()))
        text = cell(row, column)
        if mark := self._settle("," if "," in text else ".", column):
            return found[mark]
        self._table.report(
            row.line,
            f"`{text}` in {quoted([self._table.header.cells[column]])} could be {found['.']:g} or "
            f'{found[","]:g}; add `decimal: "."` or `decimal: ","` to the claim\'s `with`',
        )
        return None

    def _settle(self, written: str, column: int) -> str | None:
        """Say which decimal mark holds for a cell such as `1,234`, whose one mark is `written`."""
        marks, grouped = self._table.once(_marks_shown, column)
        if marks == {_OTHER[written]}:
            # `75.125` among `76,3` is more likely a slip than 75 thousand, unless digits are seen grouped.
            return _OTHER[written] if grouped else None
        if marks:
            return written if marks == {written} else None
        if written == "." and not self._table.separator:
            return "."
        columns = range(len(self._table.header.cells))
        elsewhere = {mark for other in columns for mark in self._table.once(_marks_shown, other)[0]}
        # Spreadsheets that write decimal commas separate with semicolons or tabs, and group digits by points.
        if written == "." and self._table.separator not in ";\t" and "," not in elsewhere:
            return "."
        trusted = elsewhere == {written} or (written in elsewhere and self._table.separator == "," != written)
        return written if trusted and not self._table.once(_looks_grouped, column) else None

    def _report_mixture(self, name: str, cells: list[tuple[int, str]], fix: str) -> None:
        first, later = cells
        self._table.report(
            later[0], f"{name} has `{later[1]}` here but `{first[1]}` on line {first[0]}; {fix}"
        )


def _marks_shown(table: RunTable, column: int) -> tuple[set[str], bool]:
    """The decimal marks that a column's unambiguous cells show, and whether one groups its digits."""
    marks, grouped = set(), False
    for text in {cell(row, column) for row in table.rows}:
        if len(found := readings(text)) == 1:
            (mark,) = found
            marks.add(mark)
            grouped |= _OTHER[mark] in text
    return marks, grouped


def _looks_grouped(table: RunTable, column: int) -> bool:
    """Whether a column's whole numbers are nearer in size to 1200 than to 1.2, for cells such as `1.200`."""
    sizes = [sorted(map(abs, readings(text).values())) for text in table.once(rows_by_text, column)]
    whole = [size[0] for size in sizes if size and size[0] == size[-1]]
    as_decimals = [size[0] for size in sizes if size and size[0] != size[-1]]
    return max(whole, default=0) > math.sqrt(1000) * min(as_decimals)


def _not_a_number(name: str, text: str) -> str:
    if not text:
        return f"{name} is empty; a run is never dropped, so fill it in or leave the row out with `where`"
    if "±" in text or "+/-" in text or "+-" in text:
        return f"{quoted([text])} in {name} sums up several runs; use `check: summary` for such a table"
    return f"{quoted([text])} in {name} is not a finite number"
