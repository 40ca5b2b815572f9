"""Find which cells of a grid's body name its rows, and which head groups of rows."""

import re
from collections import Counter
from itertools import pairwise

from claimtest.readers.manuscripts.headers import header_path, is_banner
from claimtest.readers.manuscripts.layout import GridLayout
from claimtest.readers.manuscripts.text import without_citations

_TICKS = frozenset("✓✔√☑•●")
_CROSSES = frozenset("✗✘×✕-–—−○")
_DITTO = frozenset(['"', "”", "〃", "''"])


def rows_without_data(layout: GridLayout, header_rows: int) -> tuple[set[int], set[int]]:
    """The rows that head a group, and those that are only the second line of the label above them."""
    headings: set[int] = set()
    continued: set[int] = set()
    for row in range(header_rows, layout.height):
        cells = layout.row(row)
        if layout.width == 1 or len(cells) != 1 or not cells[0].is_words:
            continue
        cell = cells[0]
        covering = {layout.at(row, column) for column in range(layout.width)} - {None}
        if is_banner(layout, row) and (len(covering) == 1 or cell.columns.start == 0):
            headings.add(row)
        elif len(covering) == 1 and cell.columns.start == 0 and len(cell.rows) == 1:
            starts_block = row == header_rows or layout.is_ruled(row, 0) or row - 1 in headings
            ends_block = row + 1 == layout.height or layout.has_full_rule(row + 1)
            runs_on = cell.text[0] in "+([" or (cell.text[0].islower() and not headings)
            is_second_line = not starts_block and len(cell.columns) == 1 and (ends_block or runs_on)
            (continued if is_second_line else headings).add(row)
    return headings, continued


def count_label_columns(layout: GridLayout, header_rows: int, rows: list[int]) -> int:
    """As many columns from the left as it takes to tell the rows apart, while they hold no results."""
    first = layout.column(0, rows)
    numbers = [value for cell in first for value in cell.values]
    all_numbers = bool(first) and all(cell.values for cell in first)
    if layout.width == 1 or (all_numbers and (len(rows) == 1 or any(value.spread for value in numbers))):
        return 0
    corner = layout.at(header_rows - 1, 0)
    under_corner = corner.columns.stop if corner and corner.columns.stop < layout.width else 1
    count = 1
    paths = {row: (text,) for row, text in _filled(layout, 0, rows).items()}
    while count < layout.width - 1:
        cells = layout.column(count, rows)
        has_numbers = sum(bool(cell.values) for cell in cells) > sum(cell.is_words for cell in cells)
        told_apart = len(set(paths.values())) == len(rows) and all(map(any, paths.values()))
        more_ticks = _holds_ticks(layout, count, rows) and _holds_ticks(layout, count - 1, rows)
        shared = any(cell and cell.columns.start < count for cell in (layout.at(row, count) for row in rows))
        if has_numbers and (count >= under_corner or told_apart):
            break
        if told_apart and not (more_ticks or shared or count < under_corner):
            break
        for row, text in _filled(layout, count, rows).items():
            paths[row] += (text,)
        count += 1
    return count


def row_paths(layout: GridLayout, header_rows: int, rows: list[int], labels: int) -> dict[int, list[str]]:
    """The labels of each row, from left to right. A tick stands for the header of its column."""
    paths: dict[int, list[str]] = {row: [] for row in rows}
    for column in range(labels):
        ticks = _holds_ticks(layout, column, rows)
        header = header_path(layout, header_rows, column)
        filled = _filled(layout, column, rows)
        for previous, row in pairwise([None, *rows]):
            cell, text = layout.at(row, column), filled[row]
            if ticks and (not cell or cell.text in _TICKS | _CROSSES):
                text = header[-1] if header and text in _TICKS else ""
            elif not cell and column and previous is not None:
                # A label reaches down only as far as the labels on its left do.
                text = text if paths[previous][:column] == paths[row] or _opens(filled, previous, row) else ""
            elif cell and cell.columns.start < column:
                text = ""
            paths[row].append(without_citations(text))
    return {row: [text for text in path if text] for row, path in paths.items()}


def _opens(filled: dict[int, str], previous: int, row: int) -> bool:
    return filled[previous] != filled[row]


def add_settings(
    layout: GridLayout, paths: dict[int, list[str]], groups: dict[int, str], labels: int
) -> None:
    """Tell rows with the same labels apart by the next columns, if those hold settings such as a size."""
    rows = list(paths)
    longer = {row: list(path) for row, path in paths.items()}
    for column in range(labels, min(labels + 3, layout.width - 1)):
        counts = Counter((groups[row], *longer[row]) for row in rows)
        alike = [row for row in rows if counts[groups[row], *longer[row]] > 1]
        if not alike or not _holds_settings(layout, column, alike):
            break
        for row in alike:
            if cell := layout.at(row, column):
                longer[row].append(cell.text)
        if len({(groups[row], *longer[row]) for row in rows}) > len(counts):
            paths.update({row: list(path) for row, path in longer.items()})


def _holds_settings(layout: GridLayout, column: int, rows: list[int]) -> bool:
    cells = layout.column(column, rows)
    values = [value for cell in cells for value in cell.values]
    if any(value.spread for value in values):
        return False
    is_round = all(
        len(re.sub(r"\D", "", value.number.text.partition("e")[0]).strip("0")) < 2 for value in values
    )
    repeats = len({cell.text for cell in cells}) <= len(rows) / 2
    return is_round or repeats or all(value.number.step >= 1 for value in values)


def _holds_ticks(layout: GridLayout, column: int, rows: list[int]) -> bool:
    texts = [cell.text for cell in layout.column(column, rows) if len(cell.columns) == 1]
    return not _TICKS.isdisjoint(texts) and sum(text in _TICKS | _CROSSES for text in texts) > len(texts) / 2


def _filled(layout: GridLayout, column: int, rows: list[int]) -> dict[int, str]:
    """The label of each row in one column, where a label that is printed once stands for several rows."""
    texts = {row: cell.text if (cell := layout.at(row, column)) else "" for row in rows}
    if _holds_ticks(layout, column, rows):
        return texts
    blocks: list[list[int]] = []
    for row in rows:
        if not blocks or layout.is_ruled(row, column) or row in layout.grid.gaps:
            blocks.append([])
        blocks[-1].append(row)
    # One blank label among full ones, beside a number, is more likely that of a total than a repeat.
    blanks = [row for row in rows if not texts[row]]
    beside = layout.at(blanks[0], column + 1) if blanks else None
    if len(blanks) == 1 and len(rows) > 2 and not (beside and beside.is_words):
        return texts
    above = ""
    for block in blocks:
        printed = list(dict.fromkeys(texts[row] for row in block if texts[row] not in {"", *_DITTO}))
        if len(printed) == 1 and (not texts[block[0]] or texts[block[0]] == printed[0]):
            above = printed[0]
        elif printed and not texts[block[0]]:
            # Several labels, each in the middle of its rows: there is no telling where one ends.
            above = ""
            continue
        for row in block:
            above = texts[row] = above if texts[row] in {"", *_DITTO} else texts[row]
    return texts
