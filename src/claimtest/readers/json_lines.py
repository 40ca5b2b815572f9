"""JSON Lines, or one JSON array: an object a row, with nested keys joined by dots."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from claimtest.files import read_text
from claimtest.plugins import Reader, Row, Sheet
from claimtest.plugins.reader import MAX_BYTES, MAX_COLUMNS
from claimtest.readers.delimited import BINARY_SUFFIXES
from claimtest.readers.names import quoted, tidy

_MAX_DEPTH = 20
_GAP = r"(?:[\s,]|(?://|#|```)[^\n]*+)*+"
_BETWEEN = re.compile(_GAP)
_OPENING = re.compile(rf'{_GAP}(\[{_GAP})?(?=\{{\s*["\'}}])')


class _Pairs(list[tuple[str, object]]):
    """A JSON object with its keys as written: a dict would hide a repeated key."""


class JsonLinesReader(Reader):
    priority = -1

    def accepts(self, path: Path, shown: str) -> bool:
        """Judge by content, since `.json`, `.log` and `.txt` all hold JSON Lines in practice."""
        is_text = path.suffix.lower() not in BINARY_SUFFIXES
        return is_text and bool(_OPENING.match(read_text(path, shown=shown, limit=MAX_BYTES)))

    def read(self, path: Path, shown: str, options: Mapping[str, Any]) -> list[Sheet]:
        return [_sheet(read_text(path, shown=shown, limit=MAX_BYTES), shown, options.get("decimal"))]


def _sheet(text: str, shown: str, decimal: str | None) -> Sheet:
    sheet = Sheet(shown)
    columns: dict[str, int] = {}
    for line, record in _records(text, sheet, decimal):
        cells: dict[int, str] = {}
        for key, value in _flatten(record):
            if (column := columns.setdefault(key, len(columns))) in cells:
                sheet.report(line, f"the key {quoted([key])} is repeated")
            cells[column] = value
        if len(columns) > MAX_COLUMNS:
            sheet.report(line, f"the table has more than {MAX_COLUMNS:,} columns")
            sheet.raise_problems()
        if cells:
            sheet.add(line, [cells.get(i, "") for i in range(max(cells) + 1)])
    sheet.header = Row(sheet.rows[0].line if sheet.rows else 1, list(columns))
    return sheet


def _records(text: str, sheet: Sheet, decimal: str | None) -> Iterator[tuple[int, _Pairs]]:
    # Numbers stay text, like a CSV's cells, so that one parser reads both and `3.10` keeps its digits.
    decoder = json.JSONDecoder(
        object_pairs_hook=_Pairs,
        parse_int=str,
        parse_constant=str,
        parse_float=lambda number: number.replace(".", decimal or "."),
    )
    opening = _OPENING.match(text)
    in_array = bool(opening and opening[1])
    position, counted, line = opening.end() if opening else 0, 0, 1
    while (position := _skip(text, position)) < len(text):
        line, counted = line + text.count("\n", counted, position), position
        if in_array and text[position] == "]":
            in_array, position = False, position + 1
            continue
        try:
            record, position = decoder.raw_decode(text, position)
        except (json.JSONDecodeError, RecursionError) as error:
            cause = error.msg.removesuffix(" at") if isinstance(error, ValueError) else "nested too deeply"
            sheet.report(line, f"this record is not valid JSON: {cause[0].lower()}{cause[1:]}")
            # Only a file of one record a line says where the next record starts.
            position = text.find("\n{", position)
            if position < 0 or len(sheet.problems) > 100:
                return
        else:
            if isinstance(record, _Pairs):
                yield line, record
            else:
                sheet.report(line, 'expected an object such as {"seed": 0, "accuracy": 0.9}')
    if in_array:
        sheet.report(line, "the array has no closing `]`; is the file cut short?")


def _skip(text: str, position: int) -> int:
    gap = _BETWEEN.match(text, position)
    return gap.end() if gap else position


def _flatten(record: _Pairs, prefix: str = "", depth: int = 0) -> Iterator[tuple[str, str]]:
    for key, value in record:
        name = prefix + tidy(key)
        if isinstance(value, _Pairs) and depth < _MAX_DEPTH:
            yield from _flatten(value, f"{name}.", depth + 1)
        elif isinstance(value, list):
            yield name, "[…]"
        else:
            yield name, "" if value is None else str(value)
