"""Join a table's words into phrases, each one line of one cell, and give these their styles."""

import re
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from claimtest.readers.manuscripts.model import TextRun
from claimtest.readers.manuscripts.pdf.characters import UNKNOWN
from claimtest.readers.manuscripts.pdf.decorations import is_hidden, read_short_rules, shade_behind
from claimtest.readers.manuscripts.pdf.lines import is_unusual_gap, starts_with_number
from claimtest.readers.manuscripts.pdf.page import ASCENT, DESCENT, Box, PrintedPage, Word, around, edges
from claimtest.readers.manuscripts.pdf.ruling import Ruling
from claimtest.readers.manuscripts.pdf.tight import is_in_brackets, part_tight_cells
from claimtest.readers.manuscripts.pdf.words import SPACE

# The widest space within a cell, as a share of the font's size.
_WORD_GAP = 0.5
_MONOSPACED_GAP = 0.68
# Text at most this size, next to larger text, may be raised or lowered.
_SCRIPT_SIZE = 0.9
# TeX hangs its large signs from a baseline at their top.
_HANGING = frozenset("√∑∏∫" + UNKNOWN)
_STARS = "*∗⋆†‡"
_PLAIN_NUMBER = re.compile(r"[-−–+]?\.?\d[\d.,]*([eE][-+]?\d+|%)?")
_NUMERIC = re.compile(r"[^A-Za-z]*([eExX][^A-Za-z]*)?([A-Za-z]{1,3}\W*)?$")


@dataclass(slots=True, eq=False)
class Phrase(Box):
    """`first` and `last` are the columns that it covers, once these are known."""

    runs: list[TextRun]
    text: str
    baseline: float
    size: float
    is_turned: bool = False
    first: int = 0
    last: int = 0

    @property
    def is_number(self) -> bool:
        return starts_with_number(self.text) and bool(_NUMERIC.match(self.text))


def phrases_of(words: list[Word], page: PrintedPage, ruling: Ruling) -> tuple[list[Phrase], list[Box]]:
    """The phrases in the order of the file, and the horizontal rules that underline none of them."""
    words, underlined, rules = read_short_rules(words, page, ruling.across)
    groups: list[list[Word]] = []
    for word in words:
        if is_hidden(word, page):
            continue
        if groups and _continues(groups[-1], word, ruling.down if word.face.turn == page.turn else []):
            groups[-1].append(word)
        else:
            groups.append([word])
    return [
        _phrase(group, page, underlined) for group in part_tight_cells(groups, page.turn, ruling.down)
    ], rules


def _main_word(words: list[Word]) -> Word:
    """The first word that is not raised or lowered."""
    largest = max(word.face.size for word in words)
    full = [word for word in words if word.face.size > _SCRIPT_SIZE * largest]
    return next((word for word in full if word.text[0].isalnum()), full[0])


def _continues(group: list[Word], word: Word, verticals: list[Box]) -> bool:
    main, last = _main_word(group), group[-1]
    size = max(main.face.size, word.face.size)
    is_script = min(main.face.size, word.face.size) <= _SCRIPT_SIZE * size
    right = max(other.right for other in group)
    gap = (word.left - right) / size
    if (
        word.face.turn != main.face.turn
        or word.left < (group[0].left if is_script else last.left) - 0.5 * size
    ):
        return False
    if -0.3 < gap < 0.35 and (word.text in _HANGING or main.text in _HANGING):
        return abs(word.baseline - main.baseline) < 1.5 * size
    # Signs from other fonts, and accents, may sit a little off the baseline.
    is_sign = not (word.text[0].isalnum() and main.text[0].isalnum()) and gap < 0.3
    reach = 0.78 if is_script else 0.62 if is_sign and gap > -1 else 0.2
    # A power within raised text is further from the line than that, but close to the word before it.
    follows_script = is_script and 0 <= last.baseline - word.baseline + 0.1 < 0.62 * last.face.size
    if abs(word.baseline - main.baseline) > reach * size and not follows_script:
        return False
    if any(
        right - 0.5 < rule.centre < word.left + 0.5 and rule.top < word.middle < rule.bottom
        for rule in verticals
    ):
        return False
    if word.text.startswith("±") and last.text[-1] in "0123456789%" and gap < 1:
        return True
    if last.text in ("±", "|", "/") and len(group) > 1 and gap < 1.1:
        return True
    follows_mark = script_of(last, main.baseline, size) == "super"
    if (gap > 0.21 or follows_mark) and word.face.size > _SCRIPT_SIZE * size and _is_next_number(group, word):
        return False
    # TeX widens the space after a full stop, as in `No. of runs`, by a third.
    if last.text[-1] in ".:" and word.text.lstrip("(")[:1].isalpha() and gap < 1.37 * last.face.space:
        return True
    return gap < (
        _MONOSPACED_GAP
        if word.face.monospaced and last.face.monospaced
        else max(_WORD_GAP, last.face.space + 0.02)
    )


def _is_next_number(group: list[Word], word: Word) -> bool:
    """Whether a number starts a cell of its own, in a table whose columns are no further apart than words."""
    last = group[-1]
    if not _PLAIN_NUMBER.fullmatch(word.text) or is_in_brackets(group):
        return False
    is_decimal = "." in last.text[:-1] and last.text[-1] != "," and bool(_PLAIN_NUMBER.fullmatch(last.text))
    if is_decimal or (starts_with_number(group[0].text) and last.text[-1] in "0123456789%)"):
        return not (
            len(word.text) == 3 and word.text.isdigit() and all(other.text.isdigit() for other in group)
        )
    return (last.text[-1].isalnum() or last.text[-1] in ")]") and is_unusual_gap(last, word)


def script_of(word: Word, baseline: float, size: float) -> Literal["", "super", "sub"]:
    """Whether a word is smaller than its line, and above or below its baseline."""
    if word.face.size > _SCRIPT_SIZE * size or abs(word.baseline - baseline) < 0.07 * size:
        return ""
    return "super" if word.baseline < baseline else "sub"


def _phrase(words: list[Word], page: PrintedPage, underlined: set[Word]) -> Phrase:
    main = _main_word(words)
    size = main.face.size
    runs = [
        replace(style, text="".join(text for text, _ in group))
        for style, group in groupby(_styled_texts(words, page, underlined), lambda pair: pair[1])
    ]
    text = "".join(run.text for run in runs)
    box = around(page.box_of(word) for word in words)
    if main.face.turn != page.turn:
        return Phrase(
            *edges(box), runs, text, box.middle + (ASCENT - DESCENT) / 2 * size, size, is_turned=True
        )
    return Phrase(box.left, main.top, box.right, main.bottom, runs, text, main.baseline, size)


def _styled_texts(words: list[Word], page: PrintedPage, underlined: set[Word]) -> list[tuple[str, TextRun]]:
    """Each word and each space, with its style as a run without text."""
    main = _main_word(words)
    styled: list[tuple[str, TextRun]] = []
    previous, right, in_power = words[0], words[0].left, False
    for word in words:
        face, before = word.face, styled[-1][1] if styled else TextRun("")
        script = script_of(word, main.baseline, main.face.size)
        style = TextRun(
            "", face.bold, face.italic, word in underlined, script, face.colour, shade_behind(word, page)
        )
        # Digits that are smaller, or of another colour, than those before them are another number.
        differs = face.size <= _SCRIPT_SIZE * previous.face.size or face.colour != previous.face.colour
        if before.script and script_of(word, previous.baseline, previous.face.size) == "super":
            # A power within raised or lowered text has no run of its own, so it gets a caret.
            styled.append(("^", before))
            in_power = True
        elif (
            script
            and script == before.script
            and not in_power
            and abs(word.baseline - previous.baseline) > 0.05 * face.size
        ):
            # An exponent and the upper end of an interval are both raised, but not equally.
            styled.append((" ", replace(style, script="")))
        elif word.left - right > SPACE * face.size or (
            differs and not script and (previous.text[-1] + word.text[0]).isdigit()
        ):
            # A space belongs to the text on the line, unless it is within raised or lowered text.
            is_mark = script and word.text[0] in _STARS
            space = replace(style, script="") if is_mark else style
            styled.append((" ", space if before.script else before))
        in_power = in_power and face.size <= previous.face.size
        styled.append((word.text, before if in_power else style))
        previous, right = word, max(right, word.right)
    return styled
