"""Split paragraphs into sentences, and find the tables that each one names."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from claimtest.readers.manuscripts.grid import RawParagraph
from claimtest.readers.manuscripts.model import Sentence
from claimtest.readers.names import tidy

_STOP = re.compile(r"[.!?][)\]”’\"']{0,3}\s++(?=[(\[“‘\"\\]?(\w))")
_ABBREVIATION = re.compile(
    r"(?:\b(?i:al|e\.g|i\.e|cf|vs|resp|approx|figs?|tabs?|tbl|secs?|sect|eqs?|eqn|app|appx|alg|thm|def|prop"
    r"|refs?|incl|w\.r\.t|i\.i\.d|dr|prof)|(?<![a-z] )\b[A-Z])$"
)
# These also end sentences, so they count as abbreviations only before a number.
_BEFORE_A_NUMBER = re.compile(r"\b(?i:no|nr|ca|acc|avg|std|dev|max|min|pp?|ch|vol|exp)$")

_NUMBER = r"(?:(?:[A-Z][.-]?)?\d{1,3}(?:\.\d{1,3})?|[IVXL]{1,7})"
_ONE = rf"{_NUMBER}(?:[a-h]| ?\([a-h]\))?(?![\w%])"
_AND = r"(?:,? (?:and|or|&) |, ?| ?[-–] ?| to | through )"
_REFERENCE = re.compile(
    rf"\b(?:(?i:tables|tabs\.) ?(?P<many>{_ONE}(?:{_AND}{_ONE}){{0,20}})"
    rf"|(?i:table|tab\.?|tbl\.) ?(?P<few>{_ONE}(?:(?:, {_ONE}){{0,20}},? (?:and|&) {_ONE})?))"
)
# "Table 2 of the original paper" and "their Table 2" are not this paper's.
_ANOTHERS_AFTER = re.compile(
    r",? \(?(?:of|in|from) (?:\[|\(?[A-Z][\w-]+ (?:et al|and [A-Z]|\(\d)|their\b"
    r"|(?:the )?(?:original|authors?|reference|paper)\b)"
)
_ANOTHERS_BEFORE = re.compile(r"(?:\b[Tt]heir|\boriginal(?: paper[’']s)?|\bauthors[’']) $")


def split_sentences(paragraphs: Sequence[RawParagraph], numbers: Sequence[str]) -> Iterator[Sentence]:
    """The sentences of all paragraphs. `numbers` are those of the paper's tables."""
    order = {number: index for index, number in enumerate(dict.fromkeys(numbers))}
    for index, paragraph in enumerate(paragraphs):
        text = "".join(piece for piece, _ in paragraph.pieces)
        starts = [0, *accumulate(len(piece) for piece, _ in paragraph.pieces)]
        references = sorted((starts[piece], number) for piece, number in paragraph.references or ())
        for start, end in pairwise([len(text) - len(text.lstrip()), *_breaks(text), len(text)]):
            sentence = tidy(text[start:end])
            if not any(character.isalnum() for character in sentence):
                continue
            if paragraph.references is None:
                named = list(_tables_named(sentence, order))
            else:
                within = references[bisect_left(references, (start,)) : bisect_left(references, (end,))]
                named = [number for _, number in within]
            place = paragraph.pieces[bisect_right(starts, start) - 1][1]
            tables = tuple(dict.fromkeys(named))
            yield Sentence(sentence, place, tables, index, paragraph.section, paragraph.caption_of)


def _breaks(text: str) -> Iterator[int]:
    for stop in _STOP.finditer(text):
        before = text[max(0, stop.start() - 12) : stop.start()]
        if stop[1].islower() or _ABBREVIATION.search(before):
            continue
        if not (stop[1].isdigit() and _BEFORE_A_NUMBER.search(before)):
            yield stop.end()


def _tables_named(sentence: str, order: dict[str, int]) -> Iterator[str]:
    for reference in _REFERENCE.finditer(sentence):
        before = sentence[max(0, reference.start() - 20) : reference.start()]
        if _ANOTHERS_AFTER.match(sentence, reference.end()) or _ANOTHERS_BEFORE.search(before):
            continue
        previous = None
        for through, number in re.findall(
            rf"([-–] ?|to |through )?({_NUMBER})", reference[reference.lastindex or 0]
        ):
            if number in order:
                if through and previous:
                    yield from list(order)[order[previous] : order[number]]
                yield number
                previous = number
