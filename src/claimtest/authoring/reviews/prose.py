"""Find the concerns in pasted text, in Markdown, or in one field of a review form."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from claimtest.authoring.reviews import labels, wording
from claimtest.authoring.reviews.blocks import PLAIN_LEVEL, Block, split_blocks
from claimtest.authoring.reviews.cues import (
    CONTRAST,
    INSTRUCTION,
    PART_OF_PAPER,
    POINTS_AHEAD,
    SCORE,
    SUMMARY,
)
from claimtest.authoring.reviews.points import join_points
from claimtest.authoring.reviews.review import Review, ReviewPoint, SetAside
from claimtest.authoring.reviews.sections import Holds, Section, reviewer_named, section_named

_TITLE_WORDS = 25
_LEAD_WORDS = 30
_CLOSING = re.compile(r"overall|in summary|thank|I (?:recommend|vote|gave|give|rate)", re.IGNORECASE)
_TITLE_PREFIX = re.compile(
    r"(?:(?:referee |official )?(?:review|report)(?: of| for| on|:)|title:|paper:) +", re.I
)
# A heading that names the review or its writer, and not the paper.
_BYLINE = re.compile(
    r"\W*(?:(?:\w+ ){0,2}(?:review|report|comments?|assessment) (?:by|from)\b|reviewed by|(?:reviewer|referee)\b"
    r"|(?:\w+ ){0,2}(?:review|report) (?:of|for|on) (?:submission|paper|manuscript)\W*\d+(?: by .*)?$)",
    re.IGNORECASE,
)
_CONTRIBUTIONS = re.compile(
    r"contributions?|main results|key components|strong points|reasons? to accept", re.IGNORECASE
)
# What a passage that is no concern is listed as. Under any other section, it is summary or praise.
_SET_ASIDE = {
    Holds.REFERENCES: "reference",
    Holds.SCORES: "form field",
    Holds.PRIVATE: "confidential",
    Holds.REPLY: "reply",
    Holds.HEADING: "heading",
}


class Placed(NamedTuple):
    """A point with its section, the words that introduce its list, and its reviewer."""

    point: Block
    section: Section
    context: str = ""
    reviewer: str = ""


def read_pasted(text: str, *, everything: bool) -> Review:
    """Read a whole review, or several one after another."""
    blocks, review = split_blocks(text), Review()
    while len(blocks) > 1 and _is_byline(blocks[0]):
        review.set_aside.append(SetAside("heading", blocks.pop(0).text))
    review.title = _take_title(blocks)
    add_concerns(review, blocks, Section(Holds.ANYTHING), "", everything)
    return review


def _is_byline(block: Block) -> bool:
    is_short = len(block.text.split()) <= 12 and not wording.doubts(block.text)
    return is_short and bool(_BYLINE.match(block.text)) and not reviewer_named(block.text)


def _take_title(blocks: list[Block]) -> str:
    if len(blocks) < 2 or (first := blocks[0]).kind == "item" or first.marker:
        return ""
    if reviewer_named(first.text) or section_named(first.text) or "\n" in first.text:
        return ""
    prefix = _TITLE_PREFIX.match(first.text)
    if first.label.lower() != "title" and not prefix:
        sentence = first.kind == "paragraph" and first.text.endswith((".", ":", "?", "!", ",", "。"))
        if first.label or sentence or wording.doubts(first.text) or len(first.text.split()) > _TITLE_WORDS:
            return ""
    del blocks[0]
    return first.text[prefix.end() if prefix else 0 :].strip('"“”*_ ')


def add_concerns(
    review: Review, blocks: list[Block], default: Section, reviewer: str, everything: bool
) -> None:
    """Add each passage in `blocks` to `review`: as a concern, or to a list of what was left out.

    `default` is the section of text that is under no heading.
    """
    among_summary, started, contexts = False, False, dict[str, None]()
    earlier = len(review.concerns)
    for point, section, context, name in _in_sections(join_points(blocks), default):
        contexts[context] = None
        if not any(map(str.isalnum, point.text)):
            continue
        if kind := _kind_of_aside(point, section.holds):
            review.set_aside.append(SetAside(kind, _with_label(point)))
            among_summary = False
            continue
        # A review opens with a summary, and the summary goes on until something is objected to.
        opens = not started and (len(wording.sentences(point.text)) > 1 or bool(SUMMARY.match(point.text)))
        started = True
        text = _concern_in(point, section.holds, among_summary=among_summary or opens)
        if not text and section.holds in _SET_ASIDE:
            review.set_aside.append(SetAside(_SET_ASIDE[section.holds], _with_label(point)))
            among_summary = False
            continue
        among_summary = not text and len(review.concerns) == earlier
        if rest := _before(text, point.text):
            if everything:
                review.concerns.append(_concern(rest, section, context, name or reviewer))
            else:
                review.passed_over.append(rest)
        if text:
            review.concerns.append(_concern(text, section, context, name or reviewer))
    used = {"", *(concern.context for concern in review.concerns)}
    review.set_aside += [SetAside("heading", context) for context in contexts if context not in used]


def _kind_of_aside(point: Block, holds: Holds) -> str:
    """What a passage is, if its form shows that it is no concern."""
    text = point.text
    is_name = PART_OF_PAPER.fullmatch(text) or (holds is Holds.ANYTHING and wording.is_bare_name(text))
    if point.kind == "paragraph" and is_name:
        return "heading"
    tests = {
        "form field": wording.says_nothing,
        "reference": wording.is_reference,
        "heading": wording.announces,
    }
    return next((kind for kind, test in tests.items() if test(text)), "")


def _with_label(point: Block) -> str:
    return f"{point.label}: {point.text}" if point.label else point.text


def _before(end: str, text: str) -> str:
    """The words of `text` that come before `end`, which is its last part."""
    words = text.split()
    return " ".join(words[: len(words) - len(end.split())]) if end else text


def _concern(text: str, section: Section, context: str, reviewer: str) -> ReviewPoint:
    where = labels.places(text) or labels.places(context)
    weight = section.weight or labels.weight(text)
    return ReviewPoint(text, context, where=where, weight=weight, reviewer=reviewer)


def _in_sections(points: list[Block], default: Section) -> Iterator[Placed]:
    """Yield every point but the headings that name a section or a reviewer, or that become a context."""
    names = [section_named(p.text if p.kind == "heading" else p.label) for p in points]
    # If no heading names a section of concerns, they may be listed under the summary or the strengths.
    announced = any(named and named.holds is Holds.CONCERNS for named in names)
    section, listed, context, reviewer, level = default, None, "", "", PLAIN_LEVEL
    counted = False
    for point, named, following in zip(points, names, [*points[1:], None], strict=False):
        if name := reviewer_named(point.text if point.kind == "heading" else point.label):
            reviewer, section = name, default
        if section.holds is Holds.REPLY:
            yield Placed(point, section)
            continue
        if point.level <= level and (point.kind == "heading" or (point.marker == "#")):
            # A weight ends at the next heading that is not below the one that gave it.
            section = Section(section.holds)
        introduces = following is not None and following.kind == "item" and following.marker != "#"
        if point.kind == "item":
            if section.holds is Holds.SCORES and point.number == 1:
                section = default
            if point.number == 1 and counted:
                # A list that starts again from 1 is no longer under the words that introduced the first.
                listed, context = None, ""
            counted = counted or point.number is not None
            own = named or listed or section
            if own is section and own.holds is Holds.PRAISE and not announced and wording.doubts(point.text):
                own = default
            yield Placed(point, own, context, reviewer)
            continue
        listed, context, counted = None, "", False
        if point.kind == "heading":
            if named and named.holds is Holds.REMARKS and section.holds is Holds.CONCERNS:
                continue
            section = named or (section if section.holds is Holds.CONCERNS else default)
            level = point.level if named else level
            if introduces and not named and wording.doubts(point.text):
                context = point.text.rstrip(":.") + ":"
            elif not named and not name:
                yield Placed(point, Section(Holds.HEADING, section.weight), "", reviewer)
            continue
        if named and named.holds in (Holds.CONCERNS, Holds.ANYTHING):
            section = named if introduces else Section(named.holds)
        lead = _lead_in(point.text, following) if following and introduces else ""
        yield Placed(
            replace(point, text=point.text.removesuffix(lead).strip()), named or section, "", reviewer
        )
        if section.holds is Holds.SCORES and not named:
            section = default
        if lead and (announces := section_named(lead)):
            section = announces
        elif INSTRUCTION.search(lead):
            listed = Section(Holds.SCORES)
        elif wording.doubts(lead):
            listed, context = Section(Holds.CONCERNS, section.weight), lead.rstrip(":.") + ":"
        elif _introduces_praise(lead):
            listed = Section(Holds.PRAISE)
        elif lead:
            context = lead.rstrip(":.") + ":"
        if lead and not context:
            yield Placed(replace(point, text=lead), Section(Holds.HEADING), "", reviewer)


def _introduces_praise(lead: str) -> bool:
    accepts = "accept" in lead and "reject" not in lead and "reason" in lead
    praises = wording.praises(lead) and not CONTRAST.search(lead)
    return praises or accepts or bool(_CONTRIBUTIONS.search(lead))


def _lead_in(text: str, first: Block) -> str:
    """The words of a paragraph that introduce the list below it, which starts with `first`."""
    is_short = len(text.split()) <= _LEAD_WORDS
    if text.endswith(".") and first.number == 1 and is_short and len(wording.sentences(text)) == 1:
        return text if POINTS_AHEAD.search(text) and not wording.announces(text) else ""
    if not text.endswith(":"):
        return text if len(text.split()) <= 8 and not text.endswith((".", "?", "!")) else ""
    last = wording.sentences(text)[-1]
    return text if is_short and len(last.split()) < 4 and not section_named(last) else last


def _concern_in(point: Block, holds: Holds, *, among_summary: bool) -> str:
    text = point.text
    if wording.is_on_reviewing(text):
        return ""
    if holds is Holds.CONCERNS:
        is_kind = wording.praises(text) or SCORE.search(text)
        is_closing = _CLOSING.match(text) or (is_kind and not wording.doubts(text))
        return wording.criticism(text) if point.kind == "paragraph" and is_closing else text
    if holds is Holds.ANYTHING:
        if point.kind == "item":
            is_aside = among_summary or wording.praises(text) or SCORE.search(text) or SUMMARY.match(text)
            is_doubtful = wording.doubts(text) or not is_aside
            return text if is_doubtful else wording.criticism(text)
        return wording.criticism(text, among_summary=among_summary)
    if holds is Holds.REMARKS:
        return wording.criticism(text) if wording.doubts(text) else ""
    if holds in (Holds.PRIVATE, Holds.REPLY) or (holds is Holds.HEADING and INSTRUCTION.search(text)):
        return ""
    # Reviewers go on to their objections without a new heading, after strengths and references alike.
    if holds is Holds.REFERENCES:
        return text if point.kind == "paragraph" and wording.objects(text.replace("?", "")) else ""
    if holds is Holds.SCORES and (point.label or text[:1].isdigit()):
        return ""
    objects = wording.first_objection(text, among_summary=among_summary) is not None
    return wording.criticism(text, among_summary=among_summary) if objects else ""
