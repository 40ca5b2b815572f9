"""CSV, TSV and Markdown tables."""

import csv
import io
import re
from collections.abc import Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from claimtest.files import read_text
from claimtest.plugins import Reader, Sheet
from claimtest.plugins.reader import HEADER_WITHIN, MAX_BYTES

BINARY_SUFFIXES = {".xlsx", ".xlsm", ".xls", ".ods", ".numbers", ".parquet", ".feather", ".pkl", ".npz"}


class DelimitedReader(Reader):
    """The last resort for any text file."""

    priority = -2

    def accepts(self, path: Path, shown: str) -> bool:
        return path.suffix.lower() not in BINARY_SUFFIXES

    def read(self, path: Path, shown: str, options: Mapping[str, Any]) -> list[Sheet]:
        """A sheet for each separator near the top, since only a claim's column names can tell which is meant."""
        text = read_text(path, shown=shown, limit=MAX_BYTES)
        top = "".join(islice(io.StringIO(text), HEADER_WITHIN))
        separators = [separator for separator in ",;\t|" if separator in top] or [","]
        usual_limit = csv.field_size_limit(MAX_BYTES)
        try:
            return [_split(text, Sheet(shown, separator=separator)) for separator in separators]
        finally:
            csv.field_size_limit(usual_limit)


def _split(text: str, sheet: Sheet) -> Sheet:
    text = re.sub(rf'" +(?={re.escape(sheet.separator)}|$)', '"', text, flags=re.MULTILINE)
    records = csv.reader(io.StringIO(text), delimiter=sheet.separator, skipinitialspace=True, strict=True)
    while True:
        line = records.line_num + 1
        try:
            if cells := next(records):
                sheet.add(line, cells)
        except StopIteration:
            return sheet
        except csv.Error:
            sheet.report(line, 'a quoted cell is not closed, or goes on after its closing `"`')
