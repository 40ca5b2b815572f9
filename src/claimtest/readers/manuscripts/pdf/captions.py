"""Find captions: their number, their text and where they stand."""

import re
from dataclasses import dataclass
from itertools import pairwise, takewhile

from claimtest.readers.manuscripts.pdf.lines import TextLine, starts_with_number
from claimtest.readers.manuscripts.pdf.page import Box, around, edges

_NUMBER = r"[A-Z]{0,2}[.-]?\d+(?:[.-]\d+)*[a-z]?|[IVXL]+|[A-Z]"
_LABEL = re.compile(
    r"(?:(?:Supplementary|Supplemental|Appendix|Extended Data) )?"
    r"(?P<kind>Table|TABLE|Tab\.|Figure|FIGURE|Fig\.|FIG\.|Algorithm|Listing)"
    rf" ?(?P<number>{_NUMBER})(?![\w,)])(?P<stop> ?[:|–—]| -|\.(?!\d))? ?"
)
_CONTINUED = re.compile(r"\(?\b(continued|cont\.|cont['’]d)", re.IGNORECASE)
_PART_LABEL = re.compile(r"\(?[a-z]\) ?")


@dataclass(slots=True, eq=False)
class PrintedCaption(Box):
    """`label_length` is the number of characters of "Table 2: " in the first line."""

    is_table: bool
    number: str
    lines: list[TextLine]
    label_length: int
    # Whether it cannot be a sentence that happens to start with "Table 2".
    is_certain: bool

    @property
    def is_continued(self) -> bool:
        text = " ".join(line.text for line in self.lines)[self.label_length :].strip(" .)")
        return bool(_CONTINUED.match(text) or _CONTINUED.fullmatch(text.rpartition(" ")[2]))


def find_captions(lines: list[TextLine], rules: list[Box]) -> list[PrintedCaption]:
    captions: list[PrintedCaption] = []
    for index, line in enumerate(lines):
        if not (label := _LABEL.match(line.text)):
            continue
        rest = line.text[label.end() :]
        if (
            not label["stop"]
            and rest
            and not (rest[0].isupper() or _CONTINUED.match(rest) or _is_set_off(line))
        ):
            continue
        if index and _ends_sentence_of(lines[index - 1], line, label["stop"] or ""):
            continue
        if ":" not in (label["stop"] or "") and _is_cell(lines, index, captions):
            continue
        own = paragraph_from(lines, index, rules)
        is_table = label["kind"].lower().startswith("tab")
        is_certain = ":" in (label["stop"] or "") or _is_set_off(line) or bool(rest) or len(own) > 1
        captions.append(
            PrintedCaption(*edges(around(own)), is_table, label["number"], own, label.end(), is_certain)
        )
    return captions


def _is_cell(lines: list[TextLine], index: int, captions: list[PrintedCaption]) -> bool:
    """Whether a line such as "Algorithm 2" is one cell of a row."""
    line = lines[index]
    before = lines[index - 1] if index else None
    if (
        before
        and abs(before.baseline - line.baseline) < 1
        and before.right < line.left
        and not before.is_prose
    ):
        return not (captions and before in captions[-1].lines)
    after = [other for other in lines[index + 1 : index + 3] if abs(other.baseline - line.baseline) < 1]
    return bool(after) and starts_with_number(after[0].text) and not after[0].is_prose


def _is_set_off(line: TextLine) -> bool:
    """Whether the label is bold, and what follows it is not and does not go on as a sentence would."""
    return line.words[0].face.bold and not line.words[-1].face.bold and not line.text.split()[-1].islower()


def _ends_sentence_of(before: TextLine, line: TextLine, stop: str) -> bool:
    """Whether "Table 2." is only the end of a sentence that the line before began."""
    if abs(before.size - line.size) > 0.3 or before.text.endswith((".", "!", "?")):
        return False
    if line.words[0].face.bold and not before.words[-1].face.bold and stop:
        return False
    if abs(before.baseline - line.baseline) < 1:
        return (
            ":" not in stop and 0 < line.left - before.right < 2 * line.size and not _LABEL.match(before.text)
        )
    follows = 0 < line.baseline - before.baseline < 1.4 * line.size and abs(before.left - line.left) < 25
    if follows:
        return before.is_prose and before.right > line.right - 2 * line.size
    # At the top of a column, or in double-spaced text, only the words can tell.
    return ":" not in stop and before.is_prose and before.text.endswith((" in", " see", " and", " of", " to"))


def paragraph_from(lines: list[TextLine], start: int, rules: list[Box]) -> list[TextLine]:
    """The line at `start`, and those that follow it in the same paragraph."""
    own = [lines[start]]
    pitch = 0.0
    for index in range(start + 1, len(lines)):
        line, last, box = lines[index], own[-1], around(own)
        drop, size = line.baseline - last.baseline, max(line.size, last.size)
        if _LABEL.match(line.text) and (drop < 0.6 * size or line.text.partition(" ")[2][:6].count(":")):
            break
        if abs(drop) < 0.6 * size:
            if not -size < line.left - last.right < 3 * size or _PART_LABEL.match(line.text):
                break
        elif (
            not 0 < drop < (pitch + 0.3 * size if pitch else _widest_leading(last) * size)
            or line.shared_width(box) < 0
            or any(_is_rule_between(rule, last, line) for rule in rules)
            or _starts_row(lines, index, box)
            or _is_header_below(own, line)
        ):
            break
        else:
            pitch = drop
        own.append(line)
    return own


def _is_rule_between(rule: Box, above: TextLine, below: TextLine) -> bool:
    """A table's rule may touch its caption. An underline is told from it by being shorter than the next line."""
    is_close = rule.top < above.baseline + 0.4 * above.size
    return above.baseline < rule.top < below.top and rule.shared_width(below) > (
        0.95 * below.width if is_close else 0
    )


def _is_header_below(own: list[TextLine], line: TextLine) -> bool:
    """Whether a paragraph has ended, and the line close below it neither starts at its edge nor ends a sentence."""
    last, box = own[-1], around(own)
    if line.left < last.left + 1 or line.is_prose or line.text.endswith("."):
        return False
    is_short = len(own) > 1 and last.left < box.left + 1 and last.right < box.right - 5 * last.size
    is_flush = len(own) == 1 and any(abs(word.left - line.left) < 0.1 for word in last.words[:3])
    return is_short or (last.text.endswith(".") and not (is_flush or _LABEL.fullmatch(last.text)))


def _widest_leading(first: TextLine) -> float:
    """How far below a caption's first line its second may be: further if it must go on, as when double-spaced."""
    is_unfinished = _LABEL.fullmatch(first.text) or (first.width > 350 and first.text[-1] not in ".)")
    return 2.6 if is_unfinished else 1.55


def _starts_row(lines: list[TextLine], index: int, paragraph: Box) -> bool:
    """Whether a line is the first of several cells, and not a piece of a stretched line of the paragraph."""
    line = lines[index]
    level = list(takewhile(lambda other: other.shared_height(line) > 0, lines[index : index + 40]))
    level = [other for other in level if other.left >= line.left and not _LABEL.match(other.text)] or [line]
    extent = around(level)
    gaps = [
        after.left - before.right for before, after in pairwise(word for part in level for word in part.words)
    ]
    is_justified = abs(extent.right - paragraph.right) < 2 and extent.left < paragraph.left + 60
    if is_justified and max(gaps, default=0) < 2.5 * line.size:
        return False
    return len(level) > 1 or sum(gap > 0.7 * line.size for gap in gaps) > 1


def find_subcaption(area: Box, lines: list[TextLine], rules: list[Box], *, above: bool) -> list[TextLine]:
    """The lines of "(a) Small models" just above or below a part of a table."""
    for index, line in enumerate(lines):
        if _PART_LABEL.match(line.text) and line.shared_width(area) > 0:
            own = paragraph_from(lines, index, rules)
            gap = area.top - own[-1].bottom if above else line.top - area.bottom
            if -1 < gap < 2 * line.size:
                return own
    return []


def is_subcaption(line: TextLine) -> bool:
    return bool(_PART_LABEL.match(line.text))


def without_part_label(text: str) -> str:
    label = _PART_LABEL.match(text)
    return text[label.end() :] if label else text
