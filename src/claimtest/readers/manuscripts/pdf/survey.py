"""Survey a page in one direction of reading: its captions, the areas of its tables, and which belong together."""

from collections.abc import Iterable
from dataclasses import dataclass

from claimtest.readers.manuscripts.pdf.areas import TableArea, ruled_areas, unruled_area
from claimtest.readers.manuscripts.pdf.captions import PrintedCaption, find_captions
from claimtest.readers.manuscripts.pdf.lines import TextLine, lines_of
from claimtest.readers.manuscripts.pdf.matching import match_captions
from claimtest.readers.manuscripts.pdf.page import Box, PrintedPage, edges, from_pdf, to_pdf
from claimtest.readers.manuscripts.pdf.ruling import Ruling, ruling_of


@dataclass(slots=True, eq=False)
class TurnedArea(Box):
    """Where a table lies that runs another way than its caption. `area` is in the coordinates of `page`."""

    area: TableArea
    page: PrintedPage


@dataclass(slots=True)
class PageSurvey:
    page: PrintedPage
    lines: list[TextLine]
    ruling: Ruling
    captions: list[PrintedCaption]
    areas: list[TableArea]
    # For each table's caption: its areas, or its picture, or nothing.
    matched: dict[PrintedCaption, list[Box]]
    # The lines that are in no caption and no area.
    free: list[TextLine]


def survey_page(page: PrintedPage, lines: list[TextLine]) -> PageSurvey:
    ruling = ruling_of(page.strokes)
    captions = find_captions(lines, ruling.across)
    free = lines_outside(lines, captions)
    areas = [area for area in ruled_areas(free, ruling, list(captions)) if not _is_plot(area, page)]
    free = lines_outside(free, areas)
    others = [*page.pictures, *_turned_areas(page)] if any(caption.is_table for caption in captions) else []
    matched = match_captions(captions, areas, others, free)
    if unruled := _unruled_areas(matched, free, [*captions, *areas]):
        areas += unruled
        matched = match_captions(captions, areas, others, lines_outside(free, unruled))
        free = lines_outside(
            free, [area for area in unruled if any(area in boxes for boxes in matched.values())]
        )
    return PageSurvey(page, lines, ruling, captions, areas, matched, free)


def lines_outside(lines: list[TextLine], owners: Iterable[PrintedCaption | TableArea]) -> list[TextLine]:
    taken = {line for owner in owners for line in owner.lines}
    return [line for line in lines if line not in taken]


def _is_plot(area: TableArea, page: PrintedPage) -> bool:
    return any(area.holds(box) and box.width > 0.5 * area.width and box.height > 25 for box in page.drawings)


def _turned_areas(page: PrintedPage) -> list[TurnedArea]:
    found = []
    for turn in {word.face.turn for word in page.words if not word.face.inset} - {page.turn}:
        lines = lines_of(word for word in page.words if word.face.turn == turn and not word.face.inset)
        if not find_captions(lines, []):
            view = page.turned(turn)
            found += [
                TurnedArea(*edges(from_pdf(to_pdf(area, turn), page.turn)), area, view)
                for area in ruled_areas(lines, ruling_of(view.strokes), [])
            ]
    return found


def _unruled_areas(
    matched: dict[PrintedCaption, list[Box]], free: list[TextLine], others: list[Box]
) -> list[TableArea]:
    """The tables without rules beside the captions that have no ruled one close by."""
    found: list[TableArea] = []
    for caption, boxes in matched.items():
        if any(isinstance(box, TableArea) and caption.shared_height(box) > -25 for box in boxes):
            continue
        for upwards in (True, False):
            lines = lines_outside(free, found)
            if area := unruled_area(
                caption, lines, caption.lines[0].order, [*others, *found], upwards=upwards
            ):
                found.append(area)
    return found
