"""Read the tables of each page, and join those that go on over pages."""

from collections import Counter
from dataclasses import dataclass, field, replace

from claimtest.readers.manuscripts.grid import RawGrid
from claimtest.readers.manuscripts.model import UnreadTable
from claimtest.readers.manuscripts.pdf.areas import Ruling, TableArea, ruled_areas, ruling_of, unruled_area
from claimtest.readers.manuscripts.pdf.captions import (
    PrintedCaption,
    find_captions,
    find_subcaption,
    without_part_label,
)
from claimtest.readers.manuscripts.pdf.continued import joined_over_pages
from claimtest.readers.manuscripts.pdf.grids import read_grid
from claimtest.readers.manuscripts.pdf.limits import UnsureGridError
from claimtest.readers.manuscripts.pdf.lines import TextLine, lines_of
from claimtest.readers.manuscripts.pdf.matching import match_captions
from claimtest.readers.manuscripts.pdf.page import Box, PrintedPage, Word
from claimtest.readers.manuscripts.pdf.prose import ProseWriter


@dataclass(slots=True)
class _OpenTable:
    """A table with nothing below it on its page, so that it may go on at the top of the next."""

    index: int
    area: Box
    page: int
    turn: int


@dataclass(slots=True)
class TableCollector:
    """Collects the tables of a paper from its pages, which must be given in order."""

    prose: ProseWriter
    grids: list[RawGrid] = field(default_factory=list)
    unread: list[UnreadTable] = field(default_factory=list)
    open_table: _OpenTable | None = None

    def read(self, page: PrintedPage, upright: list[TextLine]) -> None:
        """Add a page's tables, and hand its captions and all its other text to `prose`."""
        turns = Counter(word.face.turn for word in page.words if not word.face.inset)
        used: set[Word] = set()
        # The usual direction goes first, so that its tables take their turned headers with them.
        for turn, _ in turns.most_common():
            own = (w for w in page.words if w.face.turn == turn and not w.face.inset and w not in used)
            lines = lines_of(own) if turn or used else upright
            is_main = turns[turn] == max(turns.values())
            rest = self._read_view(page.turned(turn), lines, used)
            if is_main or not turn:
                self.prose.add_lines(rest, page.turned(turn))

    def _read_view(self, page: PrintedPage, lines: list[TextLine], used: set[Word]) -> list[TextLine]:
        """Read the tables that run in the page's direction, and return the lines that are part of none."""
        ruling = ruling_of(page.strokes)
        captions = find_captions(lines, ruling.across)
        free = _without(lines, captions)
        areas = [area for area in ruled_areas(free, ruling, list(captions)) if not _is_plot(area, page)]
        free = _without(free, areas)
        matched = match_captions(captions, areas, page.pictures, free)
        if unruled := _unruled_areas(matched, free, [*captions, *areas]):
            areas += unruled
            matched = match_captions(captions, areas, page.pictures, _without(free, unruled))
        captioned = {box: caption for caption, boxes in matched.items() for box in boxes}
        previous, self.open_table = self.open_table, None
        if previous and (previous.page, previous.turn) != (page.number - 1, page.turn):
            self.open_table, previous = previous if previous.page >= page.number - 1 else None, None
        read: list[TableArea] = []
        rest = _continuation(previous, areas, captioned, lines, free) if previous else None
        if previous and rest and self._continue(previous, rest, page, ruling, lines, used):
            read.append(rest)
        for caption in captions:
            boxes = [box for box in matched.get(caption, []) if box not in read]
            if caption.is_table and not boxes and not caption.is_certain:
                continue
            if not (caption.is_table and caption.is_continued):
                self.prose.add_caption(caption, page)
            if caption.is_table and (boxes or not matched[caption]):
                self._read_table(caption, boxes, page, ruling, free, lines, used)
                read += [box for box in boxes if isinstance(box, TableArea)]
        for area in areas:
            if area not in read and area.rule_count > 1 and self._read_uncaptioned(area, page, ruling, used):
                read.append(area)
        return _without(lines, [*read, *(c for c in captions if c.is_certain or matched.get(c))])

    def _read_table(
        self,
        caption: PrintedCaption,
        boxes: list[Box],
        page: PrintedPage,
        ruling: Ruling,
        free: list[TextLine],
        lines: list[TextLine],
        used: set[Word],
    ) -> None:
        text = self.prose.caption_text(caption)
        earlier = [grid for grid in self.grids if grid.number == caption.number]
        if earlier and caption.is_continued:
            text = earlier[0].caption
        if not boxes:
            drawn = any(
                box.shared_width(caption) > 0 and box.shared_height(caption) > -40 for box in page.drawings
            )
            cause = "it is a picture" if drawn else "no rows and columns were found beside its caption"
            self.unread.append(UnreadTable(caption.number, cause, page.place(caption), text))
            return
        above = bool(find_subcaption(boxes[0], free, ruling.across, above=True))
        for box in boxes:
            try:
                grid = _read_box(box, page, ruling, used)
            except UnsureGridError as error:
                self.unread.append(UnreadTable(caption.number, str(error), page.place(box), text))
                continue
            title = find_subcaption(box, free, ruling.across, above=above) if len(boxes) > 1 else []
            subcaption = without_part_label(self.prose.text_of(title))
            self.grids.append(replace(grid, number=caption.number, caption=text, subcaption=subcaption))
            self._note_if_open(len(self.grids) - 1, box, page, lines)

    def _read_uncaptioned(self, area: TableArea, page: PrintedPage, ruling: Ruling, used: set[Word]) -> bool:
        try:
            grid = _read_box(area, page, ruling, used)
        except UnsureGridError:
            return False
        filled = Counter(cell.row for cell in grid.cells)
        if sum(count > 1 for count in filled.values()) < max(2, 0.6 * len(filled)):
            return False
        if not any(area.holds(picture) for picture in page.pictures):
            self.grids.append(grid)
        return True

    def _continue(
        self,
        table: _OpenTable,
        area: TableArea,
        page: PrintedPage,
        ruling: Ruling,
        lines: list[TextLine],
        used: set[Word],
    ) -> bool:
        try:
            joined = joined_over_pages(self.grids[table.index], _read_box(area, page, ruling, used))
        except UnsureGridError:
            return False
        if joined:
            self.grids[table.index] = joined
            self._note_if_open(table.index, area, page, lines)
        return bool(joined)

    def _note_if_open(self, index: int, area: Box, page: PrintedPage, lines: list[TextLine]) -> None:
        below = [line for line in lines if line.top > area.bottom and line.shared_width(area) > 0]
        if len(below) < 4 and not any(line.is_prose and "ontinued" not in line.text for line in below):
            self.open_table = _OpenTable(index, area, page.number, page.turn)


def _without(lines: list[TextLine], owners: list) -> list[TextLine]:
    taken = {line for owner in owners for line in owner.lines}
    return [line for line in lines if line not in taken]


def _is_plot(area: TableArea, page: PrintedPage) -> bool:
    return any(area.holds(box) and box.width > 0.3 * area.width and box.height > 25 for box in page.drawings)


def _unruled_areas(
    matched: dict[PrintedCaption, list[Box]], free: list[TextLine], others: list[Box]
) -> list[TableArea]:
    """The tables without rules beside the captions that have no ruled one close by."""
    found: list[TableArea] = []
    for caption, boxes in matched.items():
        if any(isinstance(box, TableArea) and caption.shared_height(box) > -25 for box in boxes):
            continue
        for upwards in (True, False):
            lines = _without(free, found)
            if area := unruled_area(
                caption, lines, caption.lines[0].order, [*others, *found], upwards=upwards
            ):
                found.append(area)
    return found


def _continuation(
    table: _OpenTable,
    areas: list[TableArea],
    captioned: dict[Box, PrintedCaption],
    lines: list[TextLine],
    free: list[TextLine],
) -> TableArea | None:
    """The area at the top of a page, if it has no caption of its own and is as wide as the open table."""
    if not lines:
        return None
    top = min(line.top for line in lines) - 1
    for area in areas:
        caption = captioned.get(area)
        if caption and caption.is_continued:
            return area
        if not caption and area.top < top + 30 and abs(area.width - table.area.width) < 4:
            return area
    if any(area.top < top + 30 for area in areas) or not free:
        return None
    rows = unruled_area(
        Box(table.area.left, top, table.area.right, top), free, -1, list(areas), upwards=False
    )
    return rows if rows and rows.width < table.area.width + 4 else None


def _read_box(box: Box, page: PrintedPage, ruling: Ruling, used: set[Word]) -> RawGrid:
    """Read a table's area, or the one ruled table in an included graphic."""
    if isinstance(box, TableArea):
        words = [word for line in box.lines for word in line.words]
        words += [
            w
            for w in page.words
            if w.face.turn != page.turn and not w.face.inset and box.holds(page.box_of(w))
        ]
    else:
        words = [word for word in page.words if word.face.inset and box.holds(page.box_of(word))]
        ruling = ruling_of([stroke for stroke in page.inset_strokes if box.holds(stroke, 1)])
        found = ruled_areas(lines_of(word for word in words if word.face.turn == page.turn), ruling, [])
        if (
            len(found) != 1
            or found[0].rule_count < 2
            or not all(found[0].holds(page.box_of(w)) for w in words)
        ):
            raise UnsureGridError("it is a picture")
    grid = read_grid(box, sorted(words, key=lambda word: word.order), page, ruling)
    used.update(words)
    return grid
