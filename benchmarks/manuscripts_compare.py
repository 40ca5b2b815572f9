"""Hold the values that were read from a PDF against those read from its LaTeX."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import pypdfium2

from claimtest.readers.manuscripts.model import Manuscript

# LaTeX gives no text for a citation, and a PDF prints it in one of these ways.
_CITATION = re.compile(
    r"\[[\d?, –-]+\]|\(\?\)|\([A-Z][^()]*(?:19|20)\d\d[a-z]?\)"
    r"|(?:[A-Z][\w-]+ (?:&|and) )?[A-Z][\w-]+(?: (?:& )?et al\.)?,? [(\[](?:19|20)\d\d[a-z]?[)\]]"
)


class Entry(NamedTuple):
    """One value of a numeric cell, with all that has to agree."""

    numbers: tuple[str, ...]
    bold: bool
    row: str
    column: str


def compare(latex: Manuscript, pdf: Manuscript, path: Path, show: Callable[[str], None]) -> Counter[str]:
    """Count the values that agree, are wrong or are unread. `show` is told of each table that differs.

    A value from the PDF that matches none from LaTeX is wrong. What LaTeX has beyond these is unread.
    """
    counts: Counter[str] = Counter()
    expected, found = entries(latex), entries(pdf)
    printed = "".join(page.get_textpage().get_text_range() for page in pypdfium2.PdfDocument(path))
    printed = re.sub(r"[\s,]", "", printed)
    counts["extra tables"] = len(found.keys() - expected.keys() - {table.number for table in latex.unread})
    for number, wanted in expected.items():
        if not _is_printed(wanted, printed):
            counts["tables of another version"] += 1
            continue
        missing, extra = wanted - found[number], found[number] - wanted
        same_numbers = _only(missing, 1) & _only(extra, 1)
        same_bold = _only(missing, 2) & _only(extra, 2)
        counts["tables"] += 1
        counts["values"] += wanted.total()
        counts["agree"] += wanted.total() - missing.total()
        counts["wrong number"] += extra.total() - same_numbers.total()
        counts["wrong bold"] += same_numbers.total() - same_bold.total()
        counts["wrong header"] += same_bold.total()
        counts["unread"] += max(missing.total() - extra.total(), 0)
        if missing or extra:
            causes = [table.cause for table in pdf.unread if table.number == number]
            show(
                f"{path} table {number}: {missing.total()} of {wanted.total()} missing, {extra.total()} extra {causes}"
            )
            show(f"    LaTeX {[tuple(entry) for entry in missing][:2]}")
            show(f"    PDF   {[tuple(entry) for entry in extra][:2]}")
    return counts


def entries(manuscript: Manuscript) -> dict[str, Counter[Entry]]:
    """The values under each table's number."""
    found: dict[str, Counter[Entry]] = defaultdict(Counter)
    for table in manuscript.tables:
        for row, column, cell in table.data():
            for value in cell.values:
                parts = (value.number, value.spread, value.bracketed, *(value.interval or ()))
                numbers = tuple(part.text if part else "" for part in parts)
                headers = _plain((row.group, *row.path)), _plain(column.path)
                found[table.number][Entry(numbers, value.bold, *headers)] += 1
    return found


def _plain(path: tuple[str, ...]) -> str:
    """The letters and digits of headers: the two sources spell spaces, signs and small capitals differently."""
    text = unicodedata.normalize("NFKD", "".join(_CITATION.sub("", part) for part in path))
    return "".join(character for character in text.casefold() if character.isalnum())


def _only(found: Counter[Entry], fields: int) -> Counter[tuple]:
    return Counter(entry[:fields] for entry in found.elements())


def _is_printed(wanted: Counter[Entry], printed: str) -> bool:
    """Whether the PDF's raw text has a table's digits at all. If not, it was made from other LaTeX."""
    digits = {entry.numbers[0].lstrip("-+0").partition("e")[0] for entry in wanted}
    return sum(text in printed for text in digits) >= 0.9 * len(digits)
