"""The numbers in a paper's sentences, and the tables that a sentence may be speaking of."""

import re
from collections import defaultdict
from collections.abc import Iterator

from claimtest.audit.findings import PaperNumbers
from claimtest.audit.grids import NumberGrid
from claimtest.printed import LOOKALIKES, readings
from claimtest.readers.manuscripts.model import Numeral, Sentence

# A whole number or decimal that is no part of a name, a version, a power or a longer number.
NUMBER = r"(?<![\w.,^])(?:\d{1,3}(?:,\d{3}){1,4}|\d{1,12})(?:\.\d{1,12})?(?![\d^]|[.,]\d|[eE][-+]?\d)"
MAX_SENTENCE = 2000


def plain(sentence: Sentence) -> str:
    """A sentence's text with plain signs and spaces. What is longer than any real sentence is cut off."""
    return sentence.text[:MAX_SENTENCE].translate(LOOKALIKES)


def numeral(text: str) -> Numeral:
    number = readings(re.sub(r"\s", "", text))["."]
    return Numeral(number.plain, float(number), float(2 * number.half_unit))


def tables_in_view(paper: PaperNumbers) -> Iterator[tuple[Sentence, list[NumberGrid]]]:
    """Each sentence, with the tables that it names or, if it names none, those that its paragraph names."""
    by_number: dict[str, list[NumberGrid]] = defaultdict(list)
    by_paragraph: dict[int, list[str]] = defaultdict(list)
    for grid in paper.grids:
        by_number[grid.table.number].append(grid)
    for sentence in paper.sentences:
        by_paragraph[sentence.paragraph] += sentence.tables
    for sentence in paper.sentences:
        own = [sentence.caption_of] if sentence.caption_of else []
        numbers = dict.fromkeys([*own, *(sentence.tables or by_paragraph[sentence.paragraph])])
        yield sentence, [grid for number in numbers for grid in by_number[number]]
