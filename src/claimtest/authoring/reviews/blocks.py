"""Cut pasted text or Markdown into headings, list items and paragraphs.

A Markdown parser would not do: pasted reviews mark items with `•`, `(a)` or `W1:`, and headings not at all.
"""

import re
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from claimtest.authoring.reviews.sections import is_topic, reviewer_named, section_named
from claimtest.authoring.reviews.wording import announces, is_reference, is_title_and_authors, says_nothing

_ITEM = re.compile(
    r"(?P<bullet>[•◦▪‣●○■·\uf0b7] *|\[[-+]\] +|(?:--|[-*+–—]) +|-(?=[A-Z]))"
    r"|(?P<bold>\*\*)?(?:[(\[]?[WQCP]?(?P<number>\d{1,3})(?:[.:]?[)\]]:?|\.|(?<=[WQCP]\d):|(?<=[WQCP]\d\d):|(?<=[WQCP]\d{3}):)"
    r"|(?i:weakness|question|concern|comment|point) #?\d{1,3}[.:]|\(?(?:[a-h]|[ivx]{1,4})\)|[a-h]\.(?= ))"
    r"(?P<closed>\*\*)?(?: +|(?=[A-Z][a-z]))"
)
_LATER_LETTER = re.compile(r"\([b-hvx]\)")
_HEADING = re.compile(
    r"#{1,6} +(.+)|\*\*([^*]{1,150})\*\*:?|__([^_]{1,150})__:?|=+ *([A-Z][a-z]{2}[\w ,/&'-]{1,60})=*"
)
_LABEL = re.compile(r"\**([^:*]{2,60})(?::\**|\**:) +(\S.*)")
_RULE = re.compile(r"([-=_*] ?){3,200}")
_FENCE = re.compile(r"```|~~~|\$\$$|\\\[$|\\begin\{")
_ENDED = re.compile(r"[.!?:。？！][\"”)*]*$")
_DOTTED_HEADING = re.compile(
    r"(?:comments|notes|questions|references|summary|pros|cons|strengths|weaknesses|response|rebuttal)\W*\.$",
    re.IGNORECASE,
)
PLAIN_LEVEL = 7
_BULLETED_HEADING = re.compile(
    r"summary|description|overview|pros|cons|strengths|weaknesses|criticisms?|questions", re.IGNORECASE
)


@dataclass
class Block:
    """A heading, list item or paragraph. `label` is a prefix like "Weakness:" that applies to it alone."""

    kind: Literal["heading", "item", "paragraph"]
    text: str
    indent: int = 0
    marker: str = ""
    number: int | None = None
    label: str = ""
    # How high a heading stands: 1 for `#`, and `PLAIN_LEVEL` for one that is bold or not marked at all.
    level: int = PLAIN_LEVEL


def split_blocks(text: str) -> list[Block]:
    lines = _unwrap_paste(text.split("\n"))
    # Unless the text is hard-wrapped, each line is a paragraph, even without a blank line after it.
    wrapped = any(
        len(a) > 40 and not _ENDED.search(a) and b.lstrip()[:1].islower() and not _ITEM.match(b.lstrip())
        for a, b in pairwise(lines)
    )
    blocks: list[Block] = []
    gap, closer, number = True, "", 0
    for line in lines:
        content = line.strip()
        last = blocks[-1] if blocks else None
        if last and (closer or _FENCE.match(content) or (content[:1] == "|" and content[-1:] == "|")):
            last.text += f"\n{line}" if closer or not gap else f"\n\n{content}"
            closer, gap = _still_open(closer, content), False
            continue
        if not content or _RULE.fullmatch(content):
            if content and last and not gap and last.kind == "paragraph" and len(last.text) < 100:
                last.kind = "paragraph" if _ENDED.search(last.text) else "heading"
            gap = True
            continue
        block = _start(content, len(line) - len(line.lstrip()))
        if last and not gap and last.kind != "heading" and _continues(last, block, wrapped, number):
            # "1. Novelty" with its explanation on the next line.
            titled = last.kind == "item" and content[0].isupper() and len(last.text.split()) <= 3
            if titled and last.text[-1:].isalnum():
                last.text += "."
            last.text += ("\n" if "\n" in last.text else " ") + content
        else:
            blocks.append(block)
            number = number if block.number is None else block.number
        gap = False
    return _relabel(blocks)


def _relabel(blocks: list[Block]) -> list[Block]:
    """Correct the kinds and labels that depend on a block's whole text, or on the other blocks."""
    has_minus = any(block.marker == "-" and not block.indent for block in blocks)
    for index, block in enumerate(blocks):
        if block.marker.startswith("[") and is_reference(whole := f"{block.marker} {block.text}"):
            blocks[index] = Block("paragraph", whole, block.indent)
        elif has_minus and block.marker == "+" and not block.indent:
            # In a list that has both `+` and `-` lines, the `+` lines are strengths.
            block.label = "Strength"
    # A citation that was pasted a line at a time. At the very top, these lines name the paper itself.
    for title, authors in pairwise(blocks[1:]):
        if title.kind == authors.kind == "paragraph" and is_title_and_authors(title.text, authors.text):
            title.label = authors.label = "Reference"
    return blocks


def _unwrap_paste(lines: list[str]) -> list[str]:
    """Take off a code fence or e-mail quoting that surrounds the whole text."""
    if len(lines) > 2 and lines[0].startswith("```") and lines[-1] == "```":
        lines = lines[1:-1]
    if all(line.startswith(">") for line in lines if line):
        lines = [line[1:].removeprefix(" ") for line in lines]
    return lines


def _still_open(closer: str, content: str) -> str:
    """The mark that will close the code or formula that is open after this line, or "" if none is."""
    if closer:
        return "" if closer in content else closer
    closers = {"```": "```", "~~~": "~~~", "$$": "$$", "\\[": "\\]", "\\begin{": "\\end{"}
    closer = next((end for start, end in closers.items() if content.startswith(start)), "")
    return "" if closer in content[2:] else closer


def _start(content: str, indent: int) -> Block:
    if heading := _HEADING.fullmatch(content):
        title = next(group for group in heading.groups() if group).strip("#* ")
        item = _ITEM.match(title)
        level = len(content) - len(content.lstrip("#")) or PLAIN_LEVEL
        marker = item[0] if item else ""
        return Block("heading", title[len(marker) :], marker=marker, level=level)
    block = Block("paragraph", content, indent)
    if item := _ITEM.match(content):
        still_bold = "**" if item["bold"] and not item["closed"] else ""
        number = int(item["number"]) if item["number"] else None
        marker = (
            "-"
            if item["bullet"] and "+" not in item[0]
            else item[0].strip("*[] " if item["bullet"] else "* ")
        )
        block = Block("item", still_bold + content[item.end() :], indent, marker, number)
    if label := _LABEL.fullmatch(block.text):
        if reviewer_named(label[1]) or (section_named(label[1]) and not is_topic(label[1])):
            block.label, block.text = label[1], label[2]
        elif section_named(label[1]) and says_nothing(label[2]):
            block.label, block.text = "Score", label[2]
    elif (reviewer_named(block.text) or section_named(block.text)) and not _is_sentence(block):
        # The bullet "Novelty" under "Pros:" is an item; "- Weaknesses:" and "2. Weaknesses" are headings.
        marked = block.text.rstrip("*").endswith(":") or block.text.startswith("**")
        marked = marked or bool(_BULLETED_HEADING.fullmatch(block.text))
        if not block.marker or (not is_topic(block.text) and (marked or block.marker not in "-+")):
            return Block("heading", block.text)
    return block


def _is_sentence(block: Block) -> bool:
    """Whether a section's name is a statement, as "Weak reject." is, and "Minor comments." is not."""
    return block.text.endswith(("?", ".")) and not (
        block.kind == "paragraph" and _DOTTED_HEADING.search(block.text)
    )


def _continues(last: Block, block: Block, wrapped: bool, number: int) -> bool:
    """Whether a line belongs to the block on the line above."""
    ended = bool(_ENDED.search(last.text[-10:]))
    if block.kind == "item":
        # A wrapped line may only look like an item: "in Table" before "3. The", or "the input" before "(x) grows".
        out_of_turn = block.number not in (None, 0, 1, number + 1) or (
            last.kind == "paragraph"
            and bool(_LATER_LETTER.fullmatch(block.marker))
            and "(a)" not in last.text
        )
        return wrapped and not ended and last.number is None and out_of_turn
    if block.kind == "heading":
        return wrapped and not ended and block.text[:1].islower() and not block.text.endswith(":")
    if block.label or (block.text.startswith("[") and is_reference(block.text)):
        return False
    if announces(block.text) and block.text[:1].isupper() and (ended or not wrapped):
        return False
    if last.label and len(last.text) < 40:
        return False
    return wrapped or last.kind == "item" or block.text[:1].islower() or (not ended and len(last.text) > 100)
