"""Make a manuscript of what a source found."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from string import ascii_lowercase
from typing import Literal

from claimtest.readers.manuscripts.grid import RawGrid, RawParagraph
from claimtest.readers.manuscripts.model import Manuscript, PaperTable, UnreadTable
from claimtest.readers.manuscripts.sentences import split_sentences
from claimtest.readers.manuscripts.structure import understand


def assemble(
    *,
    source: Literal["latex", "pdf"],
    files: Iterable[str],
    grids: Iterable[RawGrid],
    unread: Iterable[UnreadTable] = (),
    paragraphs: Sequence[RawParagraph] = (),
    notes: Iterable[str] = (),
    absent: Iterable[str] = (),
) -> Manuscript:
    """Understand each grid and paragraph. A grid with neither a table's number nor a value is left out."""
    tables: list[PaperTable] = []
    unread = list(unread)
    for grid in grids:
        found = understand(grid)
        if grid.number and not found:
            unread.append(UnreadTable(grid.number, "it has no text", grid.place, grid.caption))
        tables += [table for table in found if grid.number or any(cell.values for cell in table.cells)]
    numbers = [table.number for table in tables] + [table.number for table in unread]
    # Shorter numbers first, so that "Tables 9 to 11" finds 10 between them.
    numbers.sort(key=lambda number: (len(number), number))
    return Manuscript(
        source=source,
        files=tuple(files),
        tables=tuple(_with_parts(tables)),
        unread=tuple(unread),
        sentences=tuple(split_sentences(paragraphs, numbers)),
        notes=tuple(dict.fromkeys(notes)),
        absent=tuple(absent),
    )


def _with_parts(tables: list[PaperTable]) -> Iterable[PaperTable]:
    counts = Counter(table.number for table in tables)
    seen: Counter[str] = Counter()
    for table in tables:
        if counts[table.number] > 1 or not table.number:
            yield replace(table, part=_letters(seen[table.number]))
            seen[table.number] += 1
        else:
            yield table


def _letters(index: int) -> str:
    """a, b, … z, aa, ab, …"""
    before, last = divmod(index, 26)
    return (_letters(before - 1) if before else "") + ascii_lowercase[last]
