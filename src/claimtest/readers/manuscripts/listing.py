"""A manuscript's tables as text or JSON, so that a person can hold them against the paper."""

from collections import defaultdict
from dataclasses import replace
from textwrap import fill

from claimtest.errors import UsageError
from claimtest.readers.manuscripts.model import (
    CellValue,
    Manuscript,
    PaperTable,
    TableCell,
    TableColumn,
    TableRow,
)

JSON_FORMAT = 1
_WIDTH = 110
_LEGEND = (
    "A rule names a cell as row.column. **Bold**, __underlined__; text in quotes was not read as a number."
)


def only_table(manuscript: Manuscript, wanted: str) -> Manuscript:
    """Keep one table, or all the parts of one. Raises UsageError if the paper has no such table."""
    tables = tuple(table for table in manuscript.tables if wanted in (table.number, table.key))
    unread = tuple(table for table in manuscript.unread if table.number == wanted)
    if not tables and not unread:
        keys = [table.key for table in manuscript.tables] + [table.number for table in manuscript.unread]
        found = (
            "it has " + ", ".join(filter(None, dict.fromkeys(keys))) if any(keys) else "none was found in it"
        )
        raise UsageError(f"the paper has no table `{wanted}`; {found}")
    return replace(manuscript, tables=tables, unread=unread)


def as_json(manuscript: Manuscript) -> dict[str, object]:
    unread = [
        {"number": table.number, "cause": table.cause, "caption": table.caption, "where": str(table.place)}
        for table in manuscript.unread
    ]
    tables = [
        {
            "number": table.number,
            "part": table.part,
            "caption": table.caption,
            "subcaption": table.subcaption,
            "where": str(table.place),
            "cells": [
                _entry(row, column, cell, value)
                for row, column, cell in table.data()
                for value in cell.values
            ],
            "other_cells": [
                {"row": row.label, "column": column.label, "text": cell.text}
                for row, column, cell in table.data()
                if not cell.values
            ],
        }
        for table in manuscript.tables
    ]
    return {"format": JSON_FORMAT, "unread": unread, "tables": tables, "notes": list(manuscript.notes)}


def _entry(row: TableRow, column: TableColumn, cell: TableCell, value: CellValue) -> dict[str, object]:
    always = {
        "row": row.label,
        "column": column.label,
        "text": cell.text if column.name_of(cell, value) == column.name else value.text,
        "value": value.number.value,
        "spread": value.spread.value if value.spread else None,
        "bold": value.bold,
        "name": f"{row.name}.{column.name_of(cell, value)}",
        "digits": value.number.text,
        "where": str(cell.place),
    }
    where_printed = {
        "group": row.group,
        "interval": [end.value for end in value.interval or ()],
        "unit": value.unit,
        "qualifier": value.qualifier,
        "marks": list(value.marks),
        "italic": value.italic,
        "underline": value.underline,
        "colour": value.colour,
        "shade": value.shade,
    }
    bracketed = {"bracketed": value.bracketed.value} if value.bracketed else {}
    return always | bracketed | {key: found for key, found in where_printed.items() if found}


def as_text(manuscript: Manuscript) -> str:
    sections = [_table_text(table) for table in manuscript.tables]
    sections.append(_LEGEND if manuscript.tables else "No table was read.")
    unread = [
        f"{_title(table.number)} ({table.place}) was not read: {table.cause}." for table in manuscript.unread
    ]
    sections += ["\n".join(unread), "\n".join(f"note: {note}" for note in manuscript.notes)]
    return "\n\n".join(filter(None, sections))


def _title(number: str, part: str = "") -> str:
    return f"Table {number}{part}" if number else f"Unnumbered table {part}".strip()


def _table_text(table: PaperTable) -> str:
    lines = [f"{_title(table.number, table.part)} ({table.place})"]
    lines += [fill(text, _WIDTH) for text in (table.caption, table.subcaption) if text]
    shown: dict[int, dict[int, str]] = defaultdict(dict)
    for row, column, cell in table.data():
        shown[column.index] |= dict.fromkeys(range(row.index, row.index + cell.row_span), "(as above)")
        shown[column.index][row.index] = _cell_text(cell)
    names = _padded(["", *(row.name for row in table.rows)])
    # A wide table is shown in several panels, each with the names of the rows.
    panels: list[list[list[str]]] = []
    for column in table.columns:
        texts = _padded([column.name, *(shown[column.index].get(row.index, "") for row in table.rows)])
        if not panels or sum(len(other[0]) + 2 for other in (*panels[-1], texts)) > _WIDTH:
            panels.append([names])
        panels[-1].append(texts)
    for panel in panels:
        header, *body = (("  " + "  ".join(texts)).rstrip() for texts in zip(*panel, strict=True))
        lines += ["", header]
        for previous, row, line in zip((None, *table.rows), table.rows, body, strict=False):
            if row.group != (previous.group if previous else ""):
                lines.append(f"  -- {row.group}")
            elif previous and previous.block != row.block and table.rows[-1].block + 1 < len(table.rows):
                lines.append("  --")
            lines.append(line)
    several = {column.name: column.value_names for column in table.columns if column.value_names}
    lines += ["", *(f"  {name} holds {' / '.join(parts)}" for name, parts in several.items())]
    return "\n".join(lines).rstrip()


def _padded(texts: list[str]) -> list[str]:
    width = max(map(len, texts))
    return [text.ljust(width) for text in texts]


def _cell_text(cell: TableCell) -> str:
    if not cell.values:
        return f'"{cell.text}"' if len(cell.text) <= 40 else f'"{cell.text[:39]}…"'
    texts = ["–"] * (cell.values[-1].position + 1)
    for value in cell.values:
        text = f"__{value.text}__" if value.underline else value.text
        texts[value.position] = f"**{text}**" if value.bold else text
    return " / ".join(texts)
