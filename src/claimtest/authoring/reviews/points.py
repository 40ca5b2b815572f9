"""Join the blocks that make up one point: an item and its sub-items, a topic and its paragraphs."""

import re
import textwrap

from claimtest.authoring.reviews.blocks import Block
from claimtest.authoring.reviews.cues import CONTINUATION
from claimtest.authoring.reviews.sections import reviewer_named, section_named
from claimtest.authoring.reviews.wording import announces, doubts, is_reference, objects

_FRAGMENT_WORDS = 4
# A shorter quotation usually stands alone, to show a typo.
_PHRASE_WORDS = 12
_QUOTED = re.compile(r'["“][^"“”]+["”]\.?')


def join_points(blocks: list[Block]) -> list[Block]:
    points: list[Block] = []
    topic = False
    for index, block in enumerate(blocks):
        last = points[-1] if points else None
        if block.kind == "heading":
            topic = not section_named(block.text) and not reviewer_named(block.text)
            points.append(block)
        elif last is None or (block.label and block.indent <= last.indent):
            topic = False
            points.append(block)
        elif topic and last.kind == "heading" and (last.marker or block.kind == "paragraph"):
            # "### No error bars" with its explanation below.
            title = last.text if last.text.endswith((".", "?", ":")) else f"{last.text}."
            points[-1] = Block(
                "item", title, indent=-1 if last.marker else 0, marker=last.marker or "#", level=last.level
            )
            _append(points[-1], block)
        elif _belongs(last, block, blocks[index + 1 : index + 8]):
            _append(last, block)
        else:
            points.append(block)
    return _fold_fragments(points)


def _belongs(last: Block, block: Block, ahead: list[Block]) -> bool:
    if last.kind == "heading":
        return False
    if block.kind == "paragraph" and is_reference(block.text):
        # A citation that is displayed in the middle of a sentence.
        return last.text.endswith(":") and bool(ahead) and _runs_on(block, ahead[0])
    if last.kind == "paragraph":
        resumes = block.text[:1].islower() and (last.text.endswith(("$", "]", "}", ",")) or "\n" in last.text)
        quoted = _is_quotation(last.text) and not _QUOTED.fullmatch(block.text)
        # "See this paper:" needs what follows it, and "For example, ..." needs what went before.
        leads_on = last.text.endswith(":") and not announces(last.text)
        joined = doubts(last.text) and (
            leads_on or _runs_on(last, block) or bool(CONTINUATION.match(block.text))
        )
        return block.kind == "paragraph" and (resumes or quoted or joined or block.text.startswith("$$"))
    if block.indent > last.indent + 1 or last.indent < 0:
        return True
    if block.kind == "item" and block.number is not None:
        return False
    if block.kind == "paragraph" and (last.text.endswith(":") or _runs_on(last, block)):
        return True
    if last.number is not None:
        # Unnumbered text between two consecutively numbered points belongs to the first.
        following = next((b for b in [block, *ahead] if b.kind == "heading" or b.number is not None), block)
        first_line = last.text.split("\n")[0]
        is_title = len(first_line.split()) <= _FRAGMENT_WORDS and first_line[-1:].isalpha()
        introduced = (first_line.endswith(":") or is_title) and block.kind == "item"
        return following.number == last.number + 1 or introduced or _is_bare_title(last.text)
    return block.kind == "paragraph" and (last.marker == "#" or _is_bare_title(last.text))


def _is_quotation(text: str) -> bool:
    """Whether a paragraph only quotes the paper or the authors, for the next one to answer."""
    is_passage = bool(_QUOTED.fullmatch(text)) and len(text.split()) > _PHRASE_WORDS
    return (text.startswith(">") or is_passage) and "\n\n" not in text


def _runs_on(last: Block, block: Block) -> bool:
    """Whether a sentence goes on after a blank line, as it does around a displayed address or quotation."""
    return block.text[:1].islower() and not last.text.endswith((".", "?", "!"))


def _is_bare_title(text: str) -> bool:
    return text.startswith("**") and text.endswith("**") and text.count("**") == 2


def _append(point: Block, block: Block) -> None:
    text = f"{block.label}: {block.text}" if block.label else block.text
    if block.kind == "item":
        point.text += f"\n{block.marker} {textwrap.indent(text, '  ').lstrip()}"
    else:
        point.text += f"\n\n{text}"


def _fold_fragments(points: list[Block]) -> list[Block]:
    """Make one point of "These baselines are missing:" and the names or references listed under it."""
    folded: list[Block] = []
    index = 0
    while index < len(points):
        lead = points[index]
        folded.append(lead)
        index = end = index + 1
        if not lead.text.endswith(":") or section_named(lead.text) or not doubts(lead.text):
            continue
        while end < len(points) and (points[end].kind == "item" or is_reference(points[end].text)):
            end += 1
        if end > index and all(_is_fragment(item.text) for item in points[index:end]):
            lead.kind = "item"
            lead.text += "".join(f"\n- {item.text}" for item in points[index:end])
            index = end
    return folded


def _is_fragment(text: str) -> bool:
    return is_reference(text) or (
        len(text.split()) <= _FRAGMENT_WORDS and not objects(text) and not doubts(text)
    )
