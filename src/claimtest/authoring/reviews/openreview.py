"""The notes of one OpenReview forum, from API v1 (plain fields) or v2 (each field under `value`)."""

import re
from typing import Any

from claimtest.authoring.reviews.blocks import split_blocks
from claimtest.authoring.reviews.prose import add_concerns
from claimtest.authoring.reviews.review import Review, clean
from claimtest.authoring.reviews.sections import Holds, Section, section_named

Note = dict[str, Any]

_NOT_A_REVIEWER = re.compile(r"authors?|program_chairs?|(senior_)?area_chairs?\w*|action_editors?\w*", re.I)
_NOT_A_REVIEW = re.compile(r"decision|meta_?review|rebuttal|author|withdraw|desk_reject|acknowledg", re.I)
_FORM_FIELD = re.compile(r"summar|strength|rating|score|confiden|conduct|checklist|acknowledg|^_", re.I)
_CHOICE = re.compile(r"-?\d+(\.\d+)? ?[:=-]? [^\n]{0,300}")
_SHORTEST_REMARK = 5


def find_notes(data: object) -> list[Note]:
    """The notes in a list, under `notes`, or among a submission's `details`; empty for any other JSON."""
    pending, notes = [data], []
    while pending:
        value = pending.pop()
        if isinstance(value, list):
            pending += reversed(value)
        elif isinstance(value, dict):
            if isinstance(value.get("content"), dict):
                notes.append(value)
            pending += [value.get(key) for key in ("notes", "note", "details", "replies", "directReplies")]
    return notes


def forums(notes: list[Note]) -> list[str]:
    return list(dict.fromkeys(filter(None, (clean(note.get("forum")).strip() for note in notes))))


def read_forum(notes: list[Note], *, everything: bool) -> Review:
    review = Review(source="".join(f"https://openreview.net/forum?id={forum}" for forum in forums(notes)[:1]))
    authors: set[str] = set()
    for submission in filter(_is_submission, notes):
        review.title = " ".join(clean(_fields(submission).get("title")).split())
        authors.update(_texts(_fields(submission).get("authorids")))
    for note in sorted(notes, key=_order):
        signature = next(iter(_texts(note.get("signatures"))), "")
        name = signature.rsplit("/", 1)[-1]
        fields = _fields(note)
        if _is_submission(note) or note.get("ddate") or signature in authors:
            continue
        if _NOT_A_REVIEWER.fullmatch(name) or _NOT_A_REVIEW.search(_kind(note)) or "decision" in fields:
            continue
        reviewer = name.lstrip("~").replace("_", " ") + (" (public comment)" if name.startswith("~") else "")
        # Further down a thread, reviewers mostly thank the authors and revise their scores.
        follow_up = note.get("replyto") not in (None, note.get("forum"))
        for field, value in fields.items():
            text = "\n\n".join(_texts(value))
            if (section := _section(field, text)) is not None:
                section = Section(Holds.REMARKS) if follow_up else section
                add_concerns(review, split_blocks(text), section, reviewer, everything)
    return review


def _section(field: str, text: str) -> Section | None:
    """What a field holds, or None if it cannot hold concerns. Every venue has its own field names."""
    named = section_named(field)
    if named and named.holds in (Holds.CONCERNS, Holds.ANYTHING):
        # "Limitations" asks whether the authors discuss theirs, and "ethical concerns" is mostly a "no".
        return Section(Holds.REMARKS) if re.search("limitation|ethic", field, re.I) else named
    if not named and re.search("weak|question|concern|suggestion|request", field, re.I):
        return Section(Holds.ANYTHING if "strength" in field.lower() else Holds.CONCERNS)
    if (named and named.holds is not Holds.REMARKS) or _FORM_FIELD.search(field):
        return None
    is_choice = _CHOICE.fullmatch(text) or len(text.split()) < _SHORTEST_REMARK
    return None if is_choice else Section(Holds.REMARKS)


def _fields(note: Note) -> dict[str, object]:
    return {
        key: value.get("value") if isinstance(value, dict) else value
        for key, value in note["content"].items()
    }


def _texts(value: object) -> list[str]:
    return list(filter(None, map(clean, value if isinstance(value, list) else [value])))


def _kind(note: Note) -> str:
    return "".join(_texts(note.get("invitations") or note.get("invitation"))[:1]).rsplit("/", 1)[-1]


def _is_submission(note: Note) -> bool:
    opens_forum = note.get("id") is not None and note.get("id") == note.get("forum")
    return opens_forum or "abstract" in note["content"] or _kind(note).endswith("Submission")


def _order(note: Note) -> tuple[bool, int, str]:
    """Official reviews first, then by date, whichever way the API sorted them."""
    date = clean(note.get("cdate") or note.get("tcdate"))
    return "review" not in _kind(note).lower(), len(date), date
