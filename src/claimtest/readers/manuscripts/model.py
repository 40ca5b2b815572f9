"""A manuscript as it was understood, whichever source it came from.

These are plain dataclasses: `pydantic.TypeAdapter(Manuscript)` takes them to JSON and back.
Rows and columns are counted from 0 over the whole printed grid, headers and labels included,
but without the rows and columns that are empty.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

# The version of these types, for whoever stores a manuscript as JSON.
FORMAT = 1


@dataclass(frozen=True, slots=True)
class Place:
    """A file and line in LaTeX, or a page and box in a PDF. Lines and pages are counted from 1.

    `box` is (left, bottom, right, top) in points, in the PDF's own coordinates of that page.
    """

    file: str | None = None
    line: int | None = None
    page: int | None = None
    box: tuple[float, float, float, float] | None = None

    def __str__(self) -> str:
        if self.page is not None:
            return f"page {self.page}"
        return ":".join(str(part) for part in (self.file, self.line) if part)


@dataclass(frozen=True, slots=True)
class TextRun:
    """A stretch of text in one style. A line break is a newline, and a deliberately wide space a tab."""

    text: str
    bold: bool = False
    italic: bool = False
    underline: bool = False
    script: Literal["", "super", "sub"] = ""
    # The colour of the text and of what is behind it, as the source names them; empty for plain ones.
    colour: str = ""
    shade: str = ""


@dataclass(frozen=True, slots=True)
class HorizontalRule:
    """A line above row `row` (below the last row, if `row` is their count), over `first` to `last` column."""

    row: int
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Numeral:
    """One printed number. `text` is its plain spelling, with every printed digit: `-0.50`, `1.2e-3`.

    `step` is the worth of the last printed digit, so the number stands for `value ± step / 2`.
    """

    text: str
    value: float
    step: float


@dataclass(frozen=True, slots=True)
class CellValue:
    """One value in a cell, with all that is printed about it. Emphasis is that of the number itself."""

    number: Numeral
    text: str
    # Its place among the cell's values, from 0. The 85.9 of `86.7/85.9` has 1, as has that of `–/85.9`.
    position: int = 0
    # What follows a ± sign, or an unsigned subscript.
    spread: Numeral | None = None
    # The two ends of `[75.9, 76.8]`, or those that a raised `+0.5` and a lowered `-0.4` give.
    interval: tuple[Numeral, Numeral] | None = None
    # The 0.4 of `76.3 (0.4)`, which may be a spread, a gain or a share: the cell does not say.
    bracketed: Numeral | None = None
    bracketed_unit: str = ""
    # `%`, `×`, `M`, `ms`. The number is never scaled by it.
    unit: str = ""
    # `<`, `>`, `≤`, `≥` or `≈` before the number.
    qualifier: str = ""
    # Footnote marks, stars and arrows.
    marks: tuple[str, ...] = ()
    bold: bool = False
    italic: bool = False
    underline: bool = False
    colour: str = ""
    shade: str = ""


@dataclass(frozen=True, slots=True)
class TableCell:
    """A cell, at the first row and column that it covers. Only `data` cells have values.

    A `group` cell heads the rows below it. A data cell that is not plainly one or more numbers has none.
    """

    row: int
    column: int
    role: Literal["header", "label", "group", "data"]
    text: str
    runs: tuple[TextRun, ...]
    place: Place
    values: tuple[CellValue, ...] = ()
    row_span: int = 1
    column_span: int = 1


@dataclass(frozen=True, slots=True)
class TableColumn:
    """A column of data. `path` is its branch of the header tree, from the top: ("CIFAR-10", "Top-1").

    `label` is the path in one text, and `name` is how a rule spells it. Names that would be the same
    in one table are numbered: `acc_1`, `acc_2`.
    """

    index: int
    path: tuple[str, ...]
    label: str
    name: str
    # Which way is better, if the header has an arrow.
    better: Literal["", "higher", "lower"] = ""
    # Where cells hold several values, the name of each position: ("em", "f1") under the header `EM/F1`.
    value_names: tuple[str, ...] = ()

    def name_of(self, cell: TableCell, value: CellValue) -> str:
        """How a rule spells the column of one value. A cell that is just one value has the column's own name."""
        is_one_of_several = self.value_names and (len(cell.values) > 1 or value.position or "/" in cell.text)
        return self.value_names[value.position] if is_one_of_several else self.name


@dataclass(frozen=True, slots=True)
class TableRow:
    """A row of data. `path` holds its labels from left to right, and `group` the heading above it.

    `label` is the path in one text, after the group if another row has the same path.
    `name` is how a rule spells it. Rows with the same `block` have no rule or heading between them.
    """

    index: int
    path: tuple[str, ...]
    label: str
    name: str
    group: str = ""
    block: int = 0


@dataclass(frozen=True, slots=True)
class PaperTable:
    """One grid. Several grids under one caption share a `number`, and have the `part`s a, b, c.

    `number` is as printed ("2", "A.1", "IV"), and empty for a table that has none.
    """

    number: str
    caption: str
    place: Place
    columns: tuple[TableColumn, ...]
    rows: tuple[TableRow, ...]
    cells: tuple[TableCell, ...]
    rules: tuple[HorizontalRule, ...] = ()
    # The columns that have a vertical line on their left.
    vertical_rules: tuple[int, ...] = ()
    part: str = ""
    subcaption: str = ""

    @property
    def key(self) -> str:
        """What tells this grid from the paper's others: `2`, or `2a`."""
        return self.number + self.part

    def data(self) -> Iterator[tuple[TableRow, TableColumn, TableCell]]:
        """Each data cell that is not empty, row by row, with the first row and column that it covers."""
        rows = {row.index: row for row in self.rows}
        columns = {column.index: column for column in self.columns}
        for cell in self.cells:
            if cell.role == "data":
                yield rows[cell.row], columns[cell.column], cell


@dataclass(frozen=True, slots=True)
class UnreadTable:
    """A table that was found and not read. `cause` is a clause, such as "it is a picture"."""

    number: str
    cause: str
    place: Place
    caption: str = ""


@dataclass(frozen=True, slots=True)
class Sentence:
    """A sentence of the running text or of a caption, with the numbers of the tables that it names.

    Sentences with the same `paragraph` stand together. `section` is the nearest heading above, or
    "Abstract". `caption_of` is the number of the table in whose caption it stands.
    """

    text: str
    place: Place
    tables: tuple[str, ...] = ()
    paragraph: int = 0
    section: str = ""
    caption_of: str | None = None


@dataclass(frozen=True, slots=True)
class Manuscript:
    """A paper. `notes` say what was passed over, such as a missing input.

    `files` were read, and `absent` were looked for in vain: the result holds until one of them changes.
    Both are relative to the path that was given if it is a folder, and otherwise to the folder that holds it.
    """

    source: Literal["latex", "pdf"]
    files: tuple[str, ...]
    tables: tuple[PaperTable, ...]
    unread: tuple[UnreadTable, ...] = ()
    sentences: tuple[Sentence, ...] = ()
    notes: tuple[str, ...] = ()
    absent: tuple[str, ...] = ()
