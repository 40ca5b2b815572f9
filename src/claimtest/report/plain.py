"""Plain text that stays text wherever it is opened."""

import csv
import io
import re

from claimtest.results.model import Table

_COLOUR_CODES = re.compile(r"\x1b\[[0-9;?]*[A-Za-z]")
# What XML forbids, what UTF-8 cannot hold, and the marks that reverse the text after them.
_UNPRINTABLE = re.compile(
    "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u202a-\u202e\u2066-\u2069]"
)
_NUMBER = re.compile(r"[-+]?(\d+(\.\d*)?|\.\d+)([eE][-+]?\d+)?")


def encode(text: str) -> bytes:
    """UTF-8, without a terminal's colour codes, and with each control character spelt out."""
    return _UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], _COLOUR_CODES.sub("", text)).encode()


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def looks_numeric(cell: str) -> bool:
    """Whether a column of such cells reads best aligned on the right."""
    return _NUMBER.fullmatch(cell.replace(",", "").replace("−", "-").removesuffix("%")) is not None


def csv_text(table: Table) -> str:
    """A cell that a spreadsheet would run as a formula gains a leading apostrophe."""

    def inert(cell: str) -> str:
        cell = encode(cell).decode()
        return (
            f"'{cell}"
            if cell.lstrip().startswith(("=", "+", "-", "@")) and not _NUMBER.fullmatch(cell)
            else cell
        )

    stream = io.StringIO()
    csv.writer(stream).writerows(map(inert, row) for row in [table.columns, *table.rows])
    return stream.getvalue()
