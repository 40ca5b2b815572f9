"""From a grid to a table: its header tree, row labels and groups, and the names that a rule uses."""

import re
from collections import Counter
from dataclasses import replace
from typing import Literal

from claimtest.readers.manuscripts.grid import RawGrid
from claimtest.readers.manuscripts.headers import count_header_rows, header_path
from claimtest.readers.manuscripts.joining import join_spreads
from claimtest.readers.manuscripts.labels import (
    add_base_rows,
    add_settings,
    count_label_columns,
    row_paths,
    rows_without_data,
)
from claimtest.readers.manuscripts.layout import GridLayout
from claimtest.readers.manuscripts.model import PaperTable, TableCell, TableColumn, TableRow
from claimtest.readers.manuscripts.splitting import split_beside, split_stacked
from claimtest.readers.manuscripts.text import without_citations
from claimtest.readers.names import rule_name


def understand(grid: RawGrid) -> list[PaperTable]:
    """The table in a grid: none if it is empty, and several if it has further headers or labels."""
    layout = join_spreads(GridLayout(grid))
    return [_table(part) for stacked in split_stacked(layout) for part in split_beside(stacked) if part.cells]


def _table(layout: GridLayout) -> PaperTable:
    header_rows = count_header_rows(layout)
    headings, continued = rows_without_data(layout, header_rows)
    rows = [row for row in range(header_rows, layout.height) if row not in headings and row not in continued]
    labels = count_label_columns(layout, header_rows, rows)
    cells = []
    for cell in layout.cells:
        row, column = cell.rows.start, cell.columns.start
        role: Literal["header", "label", "group", "data"] = "data"
        if row < header_rows:
            role = "header"
        elif row in headings:
            role = "group"
        elif column < labels or row in continued:
            role = "label"
        values = cell.values if role == "data" else ()
        spans = len(cell.rows), len(cell.columns)
        cells.append(TableCell(row, column, role, cell.text, cell.raw.runs, cell.raw.place, values, *spans))
    grid = layout.grid
    titles = [cell.text for cell in cells if cell.role == "header" and cell.column_span == layout.width > 1]
    return PaperTable(
        number=grid.number,
        caption=grid.caption,
        place=grid.place,
        columns=_columns(layout, header_rows, labels, cells),
        rows=_rows(layout, header_rows, labels, rows, headings),
        cells=tuple(cells),
        rules=grid.rules,
        vertical_rules=grid.vertical_rules,
        subcaption=" ".join([grid.subcaption, *titles]).strip(),
    )


def _columns(
    layout: GridLayout, header_rows: int, labels: int, cells: list[TableCell]
) -> tuple[TableColumn, ...]:
    paths = {column: header_path(layout, header_rows, column) for column in range(labels, layout.width)}
    names = _names([" ".join(path) for path in paths.values()], "column")
    positions: Counter[int] = Counter()
    for cell in cells:
        if cell.values:
            positions[cell.column] = max(positions[cell.column], cell.values[-1].position + 1)
    columns = []
    for (column, path), name in zip(paths.items(), names, strict=True):
        value_names = _value_names(path, name, positions[column])
        columns.append(TableColumn(column, path, " / ".join(path), name, _better(path), value_names))
    taken = Counter(name for column in columns for name in (column.name, *column.value_names))
    return tuple(
        replace(column, value_names=_value_names((), column.name, len(column.value_names)))
        if any(taken[name] > 1 for name in column.value_names)
        else column
        for column in columns
    )


def _better(path: tuple[str, ...]) -> Literal["", "higher", "lower"]:
    for header in reversed(path):
        up, down = bool(re.search("[↑⇑▲]", header)), bool(re.search("[↓⇓▼]", header))
        if up or down:
            return "" if up and down else "higher" if up else "lower"
    return ""


def _value_names(path: tuple[str, ...], name: str, count: int) -> tuple[str, ...]:
    if count < 2:
        return ()
    for level in reversed(range(len(path))):
        if len(parts := path[level].split("/")) == count:
            names = tuple(rule_name(" ".join((*path[:level], part, *path[level + 1 :]))) for part in parts)
            if all(name.isidentifier() for name in names):
                return names
    return tuple(f"{name}_{position}" for position in range(1, count + 1))


def _rows(
    layout: GridLayout, header_rows: int, labels: int, rows: list[int], headings: set[int]
) -> tuple[TableRow, ...]:
    paths = row_paths(layout, header_rows, rows, labels)
    groups, blocks = {}, {}
    group, block, last = "", 0, None
    parted = False
    for row in range(header_rows, layout.height):
        parted = parted or row in headings or row in layout.gaps or layout.is_ruled(row, layout.width - 1)
        if row in headings:
            text = without_citations(layout.row(row)[0].text)
            group = f"{group} / {text}" if row - 1 in headings and row - 2 not in headings else text
        elif row in paths:
            if parted and last is not None:
                block += 1
            groups[row], blocks[row], last, parted = group, block, row, False
        elif last is not None and paths[last]:
            paths[last][0] = without_citations(f"{paths[last][0]} {layout.row(row)[0].text}")
    add_base_rows(paths, groups)
    add_settings(layout, header_rows, paths, groups, labels)
    counts = Counter(rule_name(" ".join(path)) for path in paths.values())
    shown = [
        " / ".join([groups[row], *path] if groups[row] and counts[rule_name(" ".join(path))] > 1 else path)
        for row, path in paths.items()
    ]
    return tuple(
        TableRow(row, tuple(paths[row]), label, name, groups[row], blocks[row])
        for row, label, name in zip(rows, shown, _names(shown, "row"), strict=True)
    )


def _names(labels: list[str], kind: str) -> list[str]:
    """A different name for each label. One without letters or digits is named by its position: `row_3`."""
    names = [rule_name(label) for label in labels]
    names = [name if name.isidentifier() else f"{kind}_{index}" for index, name in enumerate(names, 1)]
    counts = Counter(names)
    used: Counter[str] = Counter()
    for index, name in enumerate(names):
        if counts[name] > 1:
            used[name] += 1
            while f"{name}_{used[name]}" in counts:
                used[name] += 1
            names[index] = f"{name}_{used[name]}"
    return names
