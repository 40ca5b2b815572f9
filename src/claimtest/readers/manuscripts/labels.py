"""Find which cells of a grid's body name its rows, and which head groups of rows."""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from claimtest.readers.manuscripts.filling import CROSSES, TICKS, filled_labels, holds_ticks, printed_labels
from claimtest.readers.manuscripts.headers import header_path, is_banner
from claimtest.readers.manuscripts.layout import FilledCell, GridLayout
from claimtest.readers.manuscripts.model import CellValue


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
    if layout.width == 1 or _holds_results(layout.column(0, rows)):
        return 0
    corner = layout.at(header_rows - 1, 0)
    under_corner = corner.columns.stop if corner and corner.columns.stop < layout.width else 1
    with_values = [row for row in rows if _has_values(layout, row)] or rows
    paths = dict.fromkeys(with_values, "")
    for count in range(1, layout.width - 1):
        filled = filled_labels(layout, count - 1, rows)
        paths = {row: f"{path}|{filled[row]}" for row, path in paths.items()}
        told_apart = len(set(paths.values())) == len(paths) and all(
            path.strip("|") for path in paths.values()
        )
        cells = layout.column(count, rows)
        has_numbers = sum(bool(cell.values) for cell in cells) > sum(cell.is_words for cell in cells)
        more_ticks = holds_ticks(layout, count, rows) and holds_ticks(layout, count - 1, rows)
        # The label of a total, in the last row, may reach across any columns.
        shared = any((cell := layout.at(row, count)) and cell.columns.start < count for row in rows[:-1])
        if not any(path.strip("|") for path in paths.values()) and not _holds_results(cells):
            continue
        if has_numbers and (count >= under_corner or told_apart):
            return count
        if told_apart and not (more_ticks or shared or count < under_corner):
            return count
    return layout.width - 1


def _has_values(layout: GridLayout, row: int) -> bool:
    return any(cell and cell.values for cell in (layout.at(row, column) for column in range(layout.width)))


def _holds_results(cells: list[FilledCell]) -> bool:
    """Whether a first column holds what was measured, and not sizes or rates that name the rows."""
    if not cells or not all(cell.values for cell in cells):
        return False
    values = [value for cell in cells for value in cell.values]
    if len(cells) == 1 or any(value.spread for value in values):
        return True
    numbers = [value.number.value for value in values]
    in_order = numbers in (sorted(numbers), sorted(numbers, reverse=True))
    return not in_order and all(value.number.step < 1 and _figures(value) > 2 for value in values)


def _figures(value: CellValue) -> int:
    return len(re.sub(r"\D", "", value.number.text.partition("e")[0]).lstrip("0"))


def row_paths(layout: GridLayout, header_rows: int, rows: list[int], labels: int) -> dict[int, list[str]]:
    """The labels of each row, from left to right."""
    paths: dict[int, list[str]] = {row: [] for row in rows}
    for column in range(labels):
        texts = _spelt_out(layout, header_rows, column, rows, filled_labels(layout, column, rows))
        for previous, row in pairwise(rows):
            # A label reaches down only as far as the labels on its left do.
            is_repeat = not layout.at(row, column) and not layout.is_ruled(row, column)
            if is_repeat and texts[row] == texts[previous] and paths[row] != paths[previous]:
                texts[row] = ""
        for row in rows:
            cell = layout.at(row, column)
            paths[row].append("" if cell and cell.columns.start < column else texts[row])
    for row in rows:
        # The second line of a long cell is no row of its own, and takes no label from the row above.
        if not _has_values(layout, row) and not any(layout.at(row, column) for column in range(labels)):
            paths[row] = []
    return {row: [text for text in path if text] for row, path in paths.items()}


def _spelt_out(
    layout: GridLayout, header_rows: int, column: int, rows: list[int], texts: dict[int, str]
) -> dict[int, str]:
    """In a column of ticks, a tick stands for the column's header, and a cross for nothing."""
    if not holds_ticks(layout, column, rows):
        return texts
    header = "".join(header_path(layout, header_rows, column)[-1:])
    return {row: header if text in TICKS else "" if text in CROSSES else text for row, text in texts.items()}


def _alike(paths: dict[int, list[str]], groups: dict[int, str]) -> list[int]:
    counts = Counter((groups[row], *path) for row, path in paths.items())
    return [row for row, path in paths.items() if counts[groups[row], *path] > 1]


def add_base_rows(paths: dict[int, list[str]], groups: dict[int, str]) -> None:
    """Tell two rows `+ mixup` apart by the rows that they add to."""
    alike, base = set(_alike(paths, groups)), []
    for row, path in paths.items():
        if not (path and path[-1].startswith(("+", "w/ ", "w/o "))):
            base = path[-1:]
        elif row in alike:
            path[-1:-1] = base


def add_settings(
    layout: GridLayout, header_rows: int, paths: dict[int, list[str]], groups: dict[int, str], labels: int
) -> None:
    """Tell rows with the same labels apart by the next columns, if those hold settings such as a size."""
    for column in range(labels, min(labels + 4, layout.width - 1)):
        alike = _alike(paths, groups)
        if not alike or not _holds_settings(layout, column, alike):
            return
        texts = printed_labels(layout, column, alike)
        if _heads_equal_runs(list(texts.values())):
            texts = filled_labels(layout, column, alike)
        texts = _spelt_out(layout, header_rows, column, list(paths), texts)
        variants: dict[tuple[str, ...], set[str]] = defaultdict(set)
        for row in alike:
            variants[groups[row], *paths[row]].add(texts[row])
        for row in [row for row in alike if texts[row] and len(variants[groups[row], *paths[row]]) > 1]:
            paths[row].append(texts[row])


def _heads_equal_runs(texts: list[str]) -> bool:
    """Whether a setting is printed only in the first of each two, three or more rows."""
    starts = [index for index, text in enumerate(texts) if text]
    return 1 < len(starts) < len(texts) and starts == list(range(0, len(texts), starts[1]))


def _holds_settings(layout: GridLayout, column: int, rows: list[int]) -> bool:
    cells = layout.column(column, rows)
    values = [value for cell in cells for value in cell.values]
    if any(value.spread for value in values):
        return False
    is_round = all(_figures(value) < 2 for value in values)
    repeats = len({cell.text for cell in cells}) <= len(rows) / 2
    return is_round or repeats or all(value.number.step >= 1 for value in values)
