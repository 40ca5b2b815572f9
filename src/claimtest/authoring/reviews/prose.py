"""Find the concerns in pasted text, in Markdown, or in one field of a review form."""

import re
from collections.abc import Iterator
from dataclasses import replace

from claimtest.authoring.reviews import wording
from claimtest.authoring.reviews.blocks import Block, split_blocks
from claimtest.authoring.reviews.points import join_points
from claimtest.authoring.reviews.review import Review, ReviewPoint
from claimtest.authoring.reviews.sections import Holds, Section, reviewer_named, section_named

_TITLE_WORDS = 25
_LEAD_WORDS = 30
_CLOSING = re.compile(r"overall|in summary|thank|I (?:recommend|vote)", re.IGNORECASE)
_TITLE_PREFIX = re.compile(
    r"(?:(?:referee |official )?(?:review|report)(?: of| for| on|:)|title:|paper:) +", re.I
)


def read_pasted(text: str, *, everything: bool) -> Review:
    """Read a whole review, or several one after another."""
    blocks = split_blocks(text)
    review = Review(title=_take_title(blocks))
    add_concerns(review, blocks, Section(Holds.ANYTHING), "", everything)
    return review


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
    """Add the concerns in `blocks` to `review`. `default` is the section of text that is under no heading."""
    for point, section, context, name in _in_sections(join_points(blocks), default):
        if wording.says_nothing(point.text) or wording.is_reference(point.text):
            continue
        text = _concern_in(point, section.holds)
        if not text and section.holds not in (Holds.REFERENCES, Holds.SCORES, Holds.PRIVATE, Holds.REPLY):
            if everything:
                text = point.text
            else:
                review.passed_over.append(point.text)
        if text:
            where = wording.places(text) or wording.places(context)
            weight = section.weight or wording.weight(text)
            concern = ReviewPoint(text, context, where=where, weight=weight, reviewer=name or reviewer)
            review.concerns.append(concern)


def _in_sections(points: list[Block], default: Section) -> Iterator[tuple[Block, Section, str, str]]:
    """Yield each point with its section, the words that introduce its list, and its reviewer."""
    names = [section_named(p.text if p.kind == "heading" else p.label) for p in points]
    # If no heading names a section of concerns, they may be listed under the summary or the strengths.
    announced = any(named and named.holds is Holds.CONCERNS for named in names)
    section, listed, context, reviewer = default, None, "", ""
    for point, named, following in zip(points, names, [*points[1:], None], strict=False):
        if name := reviewer_named(point.text if point.kind == "heading" else point.label):
            reviewer, section = name, default
        if section.holds is Holds.REPLY:
            continue
        introduces = following is not None and following.kind == "item" and following.marker != "#"
        if point.kind == "item":
            if section.holds is Holds.SCORES and point.number == 1:
                section = default
            own = named or listed or section
            if own.holds is Holds.PRAISE and not announced and wording.doubts(point.text):
                own = default
            yield point, own, context, reviewer
            continue
        listed, context = None, ""
        if point.kind == "heading":
            if named and named.holds is Holds.REMARKS and section.holds is Holds.CONCERNS:
                continue
            section = named or (section if section.holds is Holds.CONCERNS else default)
            if introduces and not named and wording.doubts(point.text):
                context = point.text.rstrip(":.") + ":"
            continue
        if named and named.holds in (Holds.CONCERNS, Holds.ANYTHING):
            section = named if introduces else Section(named.holds)
        lead = _lead_in(point.text) if introduces else ""
        yield replace(point, text=point.text.removesuffix(lead).strip()), named or section, "", reviewer
        if section.holds is Holds.SCORES and not named:
            section = default
        if lead and (announces := section_named(lead)):
            section = announces
        elif wording.doubts(lead):
            listed, context = Section(Holds.CONCERNS, section.weight), lead.rstrip(":") + ":"
        elif wording.praises(lead) or (lead and not wording.criticism(point.text) and "contribution" in lead):
            listed = Section(Holds.PRAISE)
        elif lead:
            context = lead.rstrip(":") + ":"


def _lead_in(text: str) -> str:
    """The words that introduce the list below a paragraph."""
    if not text.endswith(":"):
        return text if len(text.split()) <= 8 and not text.endswith((".", "?", "!")) else ""
    last = wording.sentences(text)[-1]
    is_short = len(text.split()) <= _LEAD_WORDS
    return text if is_short and len(last.split()) < 4 and not section_named(last) else last


def _concern_in(point: Block, holds: Holds) -> str:
    text = point.text
    if holds is Holds.CONCERNS:
        return wording.criticism(text) if point.kind == "paragraph" and _CLOSING.match(text) else text
    if holds is Holds.ANYTHING:
        return text if point.kind == "item" and wording.doubts(text) else wording.criticism(text)
    if holds is Holds.REMARKS:
        return wording.criticism(text) if wording.doubts(text) else ""
    if holds in (Holds.PRIVATE, Holds.REPLY) or (point.label and holds is Holds.SCORES):
        return ""
    # Reviewers go on to their objections without a new heading, after strengths and references alike.
    if holds is Holds.REFERENCES:
        return text if point.kind == "paragraph" and wording.objects(text.replace("?", "")) else ""
    if holds is Holds.SCORES and text[:1].isdigit():
        return ""
    return wording.criticism(text) if wording.objects(text) or wording.turns(text) else ""
