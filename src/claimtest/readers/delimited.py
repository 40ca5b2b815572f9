"""CSV, TSV and Markdown tables. Lightning's `metrics.csv` is one."""

import csv
import io
import re
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from itertools import islice, pairwise
from pathlib import Path

import numpy as np
import pyarrow.compute as pc

from claimtest.plugins import Reader, ReadOptions, Sheet
from claimtest.plugins.reader import MAX_BYTES, require_within_limits
from claimtest.readers import arrow
from claimtest.readers.grids import HEADER_WITHIN, Row, RowBatch, fill_under, find_header, in_batches
from claimtest.readers.opening import may_be_text, text_of
from claimtest.readers.wide import unpivot

_TOP = re.compile(rf"(?:[^\n]*+\n?){{{HEADER_WITHIN}}}")
_BATCH_CHARACTERS = 1 << 20


class DelimitedReader(Reader):
    """The last resort for any text file."""

    priority = -4
    understands: tuple[str, ...] = ("rows",)

    def accepts(self, path: Path) -> bool:
        return may_be_text(path)

    def read(self, path: Path, shown: str, options: ReadOptions) -> Sheet:
        text = text_of(path, shown)
        usual_limit = csv.field_size_limit(MAX_BYTES)
        try:
            separator, header = _separator_and_header(text, options)
            require_within_limits(
                shown, 0 if '"' in text else text.count("\n") - header.line, len(header.cells)
            )
            sheet = Sheet(shown, separator=separator)
            batches = in_batches(_rows(text, sheet)) if '"' in text else _unquoted_rows(text, separator)
            fill_under(header, batches, sheet, options)
        finally:
            csv.field_size_limit(usual_limit)
        return unpivot(sheet, options.rows) if options.rows else sheet


def _separator_and_header(text: str, options: ReadOptions) -> tuple[str, Row]:
    """Try each separator near the top, since the claim's column names tell best which is meant."""
    top = match[0] if (match := _TOP.match(text)) else ""
    found = {
        separator: find_header(
            list(islice(_rows(top, Sheet("", separator=separator)), HEADER_WITHIN)), options.key_columns
        )
        for separator in [separator for separator in ",;\t|" if separator in top] or [","]
    }
    best = max(found, key=lambda separator: found[separator][0])
    return best, found[best][1]


def _rows(text: str, sheet: Sheet) -> Iterator[Row]:
    text = re.sub(rf'" +(?={re.escape(sheet.separator)}|$)', '"', text, flags=re.MULTILINE)
    records = csv.reader(io.StringIO(text), delimiter=sheet.separator, skipinitialspace=True, strict=True)
    while True:
        line = records.line_num + 1
        try:
            if cells := next(records):
                yield Row(line, cells)
        except StopIteration:
            return
        except csv.Error:
            sheet.report(line, 'a quoted cell is not closed, or goes on after its closing `"`')


def _unquoted_rows(text: str, separator: str) -> Iterator[RowBatch]:
    """Without quotes, a line is a row and every separator ends a cell. Arrow splits them on a second core."""

    def split(start: int, end: int) -> tuple[int, RowBatch]:
        lines = pc.split_pattern(arrow.from_texts([text[start + 1 : end]]), "\n").values
        filled = np.flatnonzero(arrow.to_numbers(pc.binary_length(lines)))
        rows = pc.split_pattern(arrow.take(lines, filled), separator)
        return len(lines), RowBatch(filled, np.diff(arrow.to_numbers(rows.offsets)), rows.values)

    breaks, first_line = [-1], 1
    while (end := text.find("\n", breaks[-1] + _BATCH_CHARACTERS)) >= 0:
        breaks.append(end)
    with ThreadPoolExecutor(1) as thread:
        started = (thread.submit(split, *span) for span in pairwise([*breaks, len(text)]))
        current = next(started, None)
        while current:
            # The next batch is started before this one is used.
            following = next(started, None)
            (count, batch), current = current.result(), following
            yield batch._replace(lines=batch.lines + first_line)
            first_line += count
