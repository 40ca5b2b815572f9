"""Join words into lines, in the order of the file, which is the order of reading."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from claimtest.readers.manuscripts.pdf.page import ASCENT, DESCENT, Box, Word
from claimtest.readers.manuscripts.pdf.words import SPACE

# A wider gap than this, as a share of the font's size, ends a line: the rest is another column or cell.
_LINE_GAP = 0.95
# Cells stand at least this far apart.
MIN_CELL_GAP = 0.19
# IEEE's style widens the spaces of Times to one of these.
_IEEE_SPACES = (0.35, 0.375)
_OPERATORS = frozenset("=±×·<>≤≥≈∼→+/")
_LETTERS = re.compile(r"[^\W\d_]{2}")
_STARTS_WITH_NUMBER = re.compile(r"[(\[<>≤≥≈∼~$]?[-−–+]?\.?\d")


@dataclass(slots=True, eq=False)
class TextLine(Box):
    """Words that follow each other closely. Its baseline and size are those of its main text."""

    words: list[Word]
    text: str
    baseline: float
    size: float

    @property
    def order(self) -> int:
        return self.words[0].order

    @property
    def is_prose(self) -> bool:
        """Whether this reads like a line of a sentence, and not like a cell or a row."""
        tokens = self.text.split()
        return len(tokens) >= 5 and sum(bool(_LETTERS.search(token)) for token in tokens) > 0.6 * len(tokens)


def is_unusual_gap(before: Word, after: Word) -> bool:
    """Whether the gap between two words is none of the spaces that text or a formula would have there."""
    size = max(before.face.size, after.face.size)
    gap = after.left - before.right
    if gap < MIN_CELL_GAP * size or before.text in _OPERATORS or after.text in _OPERATORS:
        return False
    if before.face.monospaced and after.face.monospaced:
        return False
    spaces = [word.face.size * word.face.space for word in (before, after)]
    spaces += [ratio * size for ratio in _IEEE_SPACES if min(before.face.space, after.face.space) < 0.3]
    # TeX leaves a little more room after raised or lowered text.
    if before.face.size < 0.8 * after.face.size:
        spaces += [(word.face.space + 0.055) * size for word in (before, after)]
    return all(abs(gap - space) > 0.012 * size for space in spaces)


def starts_with_number(text: str) -> bool:
    return bool(_STARTS_WITH_NUMBER.match(text))


def lines_of(words: Iterable[Word]) -> list[TextLine]:
    """The lines of words that all run the same way."""
    groups: list[list[Word]] = []
    right = baseline = size = 0.0
    for word in words:
        larger = max(size, word.face.size)
        if (
            groups
            and abs(word.baseline - baseline) < 0.62 * larger
            and -4 * larger < word.left - right < _widest_gap(groups[-1][-1], word) * larger
        ):
            groups[-1].append(word)
            right = max(right, word.right)
            if word.face.size >= size:
                baseline, size = word.baseline, word.face.size
        else:
            groups.append([word])
            right, baseline, size = word.right, word.baseline, word.face.size
    return [line_of(group) for group in groups]


def _widest_gap(before: Word, after: Word) -> float:
    """Only "Table" keeps its number however far a narrow caption is stretched."""
    if before.text != "Table":
        return _LINE_GAP
    return 15 if after.text.endswith(":") else 3


def line_of(words: list[Word]) -> TextLine:
    main, pieces = words[0], []
    left, right = main.left, main.left
    for word in words:
        if word.left - right > SPACE * word.face.size:
            pieces.append(" ")
        pieces.append(word.text)
        right = max(right, word.right)
        if len(word.text) * word.face.size**4 > len(main.text) * main.face.size**4:
            main = word
    size, baseline = main.face.size, main.baseline
    top, bottom = baseline - ASCENT * size, baseline + DESCENT * size
    return TextLine(left, top, right, bottom, words, "".join(pieces), baseline, size)
