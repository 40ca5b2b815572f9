"""Print what the walk through a paper gathered, as raw grids and paragraphs."""

from dataclasses import replace
from functools import cache
from itertools import groupby

from claimtest.readers.manuscripts.grid import RawGrid, RawParagraph
from claimtest.readers.manuscripts.latex.columns import UnsureTabularError
from claimtest.readers.manuscripts.latex.document import DocumentWalker
from claimtest.readers.manuscripts.latex.floats import PICTURE, FloatCaption, FloatContent
from claimtest.readers.manuscripts.latex.limits import WorkMeter
from claimtest.readers.manuscripts.latex.styles import TextStyle
from claimtest.readers.manuscripts.latex.tabular import read_tabular
from claimtest.readers.manuscripts.latex.tree import descendants, environment
from claimtest.readers.manuscripts.latex.typesetting import TextPiece, Typesetter, with_ligatures
from claimtest.readers.manuscripts.model import Place, UnreadTable
from claimtest.readers.manuscripts.text import plain_text, script_mark
from claimtest.readers.manuscripts.values import read_values

CITATION = "[ref]"


def print_tables(
    document: DocumentWalker, meter: WorkMeter, notes: list[str]
) -> tuple[list[RawGrid], list[UnreadTable]]:
    labels = document.labels()

    @cache
    def text_of(caption: FloatCaption | None) -> str:
        typesetter = Typesetter(meter, labels, document.number_options, CITATION)
        return plain_text(typesetter.runs(caption.text, TextStyle()))[:5000] if caption else ""

    grids, unread = [], []
    with_tabular = {
        (content.caption, content.subcaption) for content in document.contents if not content.cause
    }
    for content in document.contents:
        caption = content.caption
        number = caption.number if caption and caption.kind == "table" else ""
        try:
            grid = _grid(content, Typesetter(meter, labels, content.number_options), notes)
        except UnsureTabularError as error:
            is_ornament = content.cause == PICTURE and (caption, content.subcaption) in with_tabular
            is_loose_tabular = environment(content.node) and str(error) != PICTURE and not caption
            if (number or is_loose_tabular) and not is_ornament:
                unread.append(UnreadTable(number, str(error), content.node.place, text_of(caption)))
        else:
            subcaption = text_of(content.subcaption)
            grids.append(replace(grid, number=number, caption=text_of(caption), subcaption=subcaption))
    found = {grid.number for grid in grids} | {table.number for table in unread}
    for caption in document.captions:
        if caption.kind == "table" and caption.number and caption.number not in found:
            cause = "no tabular was found with its caption"
            unread.append(UnreadTable(caption.number, cause, caption.node.place, text_of(caption)))
    return grids, list({(table.number or table.place, table.cause): table for table in unread}.values())


def _grid(content: FloatContent, typesetter: Typesetter, notes: list[str]) -> RawGrid:
    if content.cause:
        raise UnsureTabularError(content.cause)
    grid = read_tabular(content.node, content.column_types, typesetter)
    has_pictures = any(node.text == r"\@@picture" for node in descendants(content.node.children))
    if not has_pictures and not typesetter.unknown:
        return grid
    numbers = sum(bool(read_values(cell.runs)) for cell in grid.cells)
    if has_pictures and not numbers:
        raise UnsureTabularError(PICTURE)
    if typesetter.unknown:
        names = list(dict.fromkeys(typesetter.unknown))[:5]
        listed = ", ".join(f"`{name}`" for name in names)
        texts = [plain_text(cell.runs) for cell in grid.cells if cell.column]
        spoilt = sum(any(name in text for name in names) and any(map(str.isdigit, text)) for text in texts)
        if spoilt > numbers:
            raise UnsureTabularError(f"its numbers are printed by commands that are not known: {listed}")
        notes.append(f"{grid.place}: a cell with a command that is not known has no value: {listed}")
    return grid


def print_paragraphs(document: DocumentWalker, meter: WorkMeter) -> list[RawParagraph]:
    typesetter = Typesetter(meter, document.labels(), document.number_options, CITATION)
    paragraphs = []
    heading, section = None, ""
    for paragraph in document.paragraphs:
        if paragraph.heading is not heading:
            heading = paragraph.heading
            section = plain_text(typesetter.runs(heading, TextStyle()))[:200]
        pieces, references = _merged(typesetter.pieces(paragraph.nodes, TextStyle()))
        caption = paragraph.caption and (paragraph.caption.parent or paragraph.caption)
        caption_of = caption.number if caption and caption.kind == "table" else None
        paragraphs.append(RawParagraph(pieces, section, caption_of, references))
    # Where tables are named by `\ref`, a "Table 2" that was typed out is most likely another paper's.
    if any(paragraph.references for paragraph in paragraphs):
        return paragraphs
    return [replace(paragraph, references=None) for paragraph in paragraphs]


def _merged(pieces: list[TextPiece]) -> tuple[tuple[tuple[str, Place], ...], tuple[tuple[int, str], ...]]:
    """Join the pieces of each line, keeping each reference to a table apart."""
    pieces = [piece for piece in pieces if not piece.style.struck]
    merged: list[tuple[str, Place]] = []
    references = []
    for (script, place, table), group in groupby(pieces, key=lambda p: (p.style.script, p.place, p.table)):
        text = with_ligatures("".join(piece.text for piece in group))
        if table:
            references.append((len(merged), table))
        merged.append((script_mark(script, text) + text, place))
    return tuple(merged), tuple(references)
