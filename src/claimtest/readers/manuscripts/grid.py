"""What a source hands over: grids and paragraphs as they are printed, before any is understood."""

from dataclasses import dataclass

from claimtest.readers.manuscripts.model import HorizontalRule, Place, TextRun


@dataclass(frozen=True, slots=True)
class GridCell:
    """A cell at the first row and column that it covers, counted from 0. Empty cells may be left out."""

    row: int
    column: int
    runs: tuple[TextRun, ...]
    place: Place
    row_span: int = 1
    column_span: int = 1


@dataclass(frozen=True, slots=True)
class RawGrid:
    """One grid, with its caption but without the "Table 2:" before it. Cells must not overlap.

    Grids that have the same `number` become the parts of one table, in the order in which they are given.
    """

    number: str
    caption: str
    place: Place
    cells: tuple[GridCell, ...]
    rules: tuple[HorizontalRule, ...] = ()
    # The columns that have a vertical line on their left.
    vertical_rules: tuple[int, ...] = ()
    subcaption: str = ""
    # The rows that have extra space above them, which parts blocks as a rule does.
    gaps: tuple[int, ...] = ()


@dataclass(frozen=True, slots=True)
class RawParagraph:
    """Running text or a caption, in pieces (such as lines) that are joined with nothing between them.

    A sentence gets the place of the piece in which it starts.
    """

    pieces: tuple[tuple[str, Place], ...]
    section: str = ""
    caption_of: str | None = None
    # (index of a piece, number of a table), if the source knows its references. If None, the text is searched.
    references: tuple[tuple[int, str], ...] | None = None
