"""Tell whether an English passage objects, praises or summarises, by the phrases in `cues.py`."""

import re

from claimtest.authoring.reviews import cues

_NOTHING = re.compile(
    r"\W*(?:n/?a|none|nothing|nil|no|yes|not applicable|(?:please )?(?:see|refer to|same as|as) (?:\w+ ){0,3}"
    r"(?:above|below|weakness\w*|questions?|comments?|review)(?: \w+){0,3}|(?:I have )?(?:no|none) "
    r"(?:\w+ ){0,2}(?:questions?|concerns?|comments?|weakness\w*|issues?|noted)(?: \w+){0,2})?\W*",
    re.IGNORECASE,
)
_FORMALITY = re.compile(
    r"\d+(?:\.\d?)?(?:/\d+|:? [a-z]+)?|dear [\w ]+[,:]?|(?:(?:best|kind) (?:regards|wishes)|sincerely|best),.*"
    r"|official \w+ ?by .*\d\d:\d\d.*",
    re.IGNORECASE,
)
_PUBLICATION = re.compile(r"\b(?:19|20)\d\d[a-z]?\b|arxiv|doi\b|https?:|\bet al\b|\bIn [A-Z]|\bProc", re.I)
_REFERENCE = re.compile(r"\[[\w+*]{1,12}\]:? *[^\sa-z]|\[\w{1,12}\]:? *http")
_AUTHORS = re.compile(
    r"(?:[A-Z]\. ?){0,3}[A-Z][\w'-]+(?:, [A-Z]\.|, [A-Z]\w+, (?:et al|[A-Z]\w+ [A-Z])"
    r"| et al\.?,? \(?\d{4}\)?[.,:]| et al\.,? [\"“A-Z])"
)
_PEOPLE = re.compile(r"[^,]+ [^,]+, [^,]+ |\w+, \w+ and \w+, ")
_WORDS_ALONE = re.compile(r"(?:\[\w{1,3}\] )?[A-Z](?:[^\W\d]|[ ,.'’-]){3,150}(?<!\.)")
_SENTENCE_END = re.compile(r"(?<=[a-z)\]\"”\d]{2}[.!?])(?<!\bFig\.)(?<!\bSec\.)(?<!\bal\.)\s+(?=[A-Z\"“])")
_QUESTION = re.compile(r"\?[)\"”]?(?:\s|$)")
_PERSONAL = re.compile(r"\b(?:I|me|[Mm]y|[Yy]our?|It is (?!shown|known)(?:a )?\w+ that)\b")
_THIS_PAPER = cues.any_of("this (?:paper|work)")
_ADDRESS = re.compile(r"https?:\S+")
_ENGLISH = cues.any_of("the|and|of|that|this|with")


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def objects(text: str) -> bool:
    """Whether the reviewer plainly objects or asks."""
    rest = cues.HARMLESS.sub(" ", cues.SCORE.sub(" ", text))
    return bool(cues.OBJECTION.search(rest) or _QUESTION.search(text))


def praises(text: str) -> bool:
    return bool(cues.PRAISE.search(cues.NEGATED.sub(" ", text)))


def doubts(text: str) -> bool:
    """Whether a sentence objects, turns against what came before, or is negative without praise."""
    return any(objects(part) or _turns(part) or _is_negative(part) for part in sentences(text))


def _turns(sentence: str) -> bool:
    return bool(cues.TURN.match(sentence))


def _approves(sentence: str) -> bool:
    return praises(sentence) or bool(cues.SCORE.search(sentence))


def _is_negative(sentence: str) -> bool:
    return bool(cues.DOUBT.search(cues.HARMLESS.sub(" ", sentence))) and not _approves(sentence)


def first_objection(text: str, *, among_summary: bool = False) -> int | None:
    """The index of the first sentence that plainly objects, or that turns against the paper."""
    parts = sentences(text)
    in_summary = among_summary and bool(cues.SUMMARY.match(text))
    background = _background(parts) if among_summary else set()
    for index, part in enumerate(parts):
        # In "However, this is slow. The paper proposes ...", the turn is against earlier work.
        motivates = index > 0 and any(map(cues.SUMMARY.match, parts[index + 1 : index + 2]))
        turns = _turns(part) and not motivates and index not in background
        if turns or (objects(part) and not _retells(part, in_summary=in_summary)):
            return index
    return None


def _background(parts: list[str]) -> set[int]:
    """Which sentences of a summary give the paper's proposal, or the faults of its field that lead up to it."""
    proposals = {
        index
        for index, part in enumerate(parts)
        if (opening := cues.PROPOSAL.match(part)) and not doubts(part[opening.end() :])
    }
    last = max((index for index in proposals if _THIS_PAPER.search(parts[index])), default=0)
    before = {index for index in range(last) if not cues.ABOUT_PAPER.search(parts[index])}
    return {index for index in proposals | before if not _PERSONAL.search(parts[index])}


def _retells(sentence: str, *, in_summary: bool) -> bool:
    """Whether the fault is one that the paper finds, as in "It shows that the usual bound is wrong"."""
    # In "Its score picks the weights that should be cut", nothing is asked of the authors.
    sets_task = not cues.ABOUT_PAPER.search(sentence) and not objects(cues.OBLIGATION.sub("", sentence))
    describes = cues.SUMMARY.match(sentence) or (in_summary and sets_task)
    return bool(describes) and "?" not in sentence and not objects(_own_words(sentence))


def _own_words(sentence: str) -> str:
    """A sentence of summary, without the clause in which it tells the paper's argument."""
    is_all_own = _PERSONAL.search(sentence) or cues.CONTRAST.search(sentence) or ", which " in sentence
    return sentence if is_all_own else cues.CLAUSE.split(sentence, maxsplit=1)[0]


def criticism(text: str, *, among_summary: bool = False) -> str:
    """The part of a paragraph that may hold a concern: "" for pure praise; no opening summary.

    A paragraph that shows no sign either way is kept, since missing a concern is worse than adding one,
    unless it stands `among_summary`.
    """
    parts = sentences(text)
    if len(parts) > 1 and cues.COURTESY.match(text) and not doubts(parts[0]):
        # An opening courtesy says nothing about what follows it.
        return criticism(text.removeprefix(parts[0]).lstrip())
    if len(parts) > 1 and _only_announces(parts[-1]):
        # "However, I have some concerns" states none.
        rest = text.removesuffix(parts[-1]).rstrip()
        return text if doubts(rest) and criticism(rest, among_summary=among_summary) else ""
    if (first := first_objection(text, among_summary=among_summary)) is None:
        return text if _may_find_fault(text, among_summary=among_summary) else ""
    while first and _is_reservation(parts[first - 1]):
        first -= 1
    # A single sentence of summary is kept, since it says what the objection is about.
    return " ".join(parts[first:]) if cues.SUMMARY.match(text) and first > 1 else text


def _may_find_fault(text: str, *, among_summary: bool) -> bool:
    """Weigh the doubts in a paragraph with no plain objection against its signs of praise and summary."""
    parts, summary = sentences(text), bool(cues.SUMMARY.match(text))
    if among_summary and summary:
        return any(map(_is_mixed, parts))
    background = _background(parts) if among_summary else set()
    praised = sum(map(_approves, parts))
    doubted = sum(
        _is_mixed(part) or (_is_negative(part) and index not in background)
        for index, part in enumerate(parts)
    )
    is_impersonal = len(_ENGLISH.findall(text)) > 1 and not _PERSONAL.search(text)
    if summary or len(background) > 1 or (among_summary and is_impersonal):
        return doubted >= max(praised, len(parts) / 3)
    return doubted >= min(praised, 1)


def _is_reservation(sentence: str) -> bool:
    return _is_mixed(sentence) or (_is_negative(sentence) and bool(cues.ABOUT_PAPER.search(sentence)))


def _is_mixed(sentence: str) -> bool:
    """Whether praise is followed by a reservation, as in "It is elegant, but it needs labels"."""
    joint = (
        ","
        if sentence.startswith(("While", "Although", "Even though"))
        else r"\b(?:but|however|(?:al)?though)\b"
    )
    before, *after = re.split(joint, sentence, maxsplit=1)
    return bool(after) and praises(before) and not praises(after[0]) and not cues.SCORE.search(sentence)


def is_on_reviewing(text: str) -> bool:
    """Whether a passage only tells how the reviewing went, with at most some praise or a score beside it."""
    parts = sentences(text)
    others = [part for part in parts if not cues.ON_REVIEWING.fullmatch(part)]
    return others != parts and all(_approves(part) and not criticism(part) for part in others)


def announces(text: str) -> bool:
    """Whether a passage only says that concerns follow."""
    if text.endswith(":") and len(text.split()) <= 5 and not doubts(text):
        return True
    *before, last = sentences(text)
    return len(text) < 300 and _only_announces(last) and not any(map(doubts, before))


def _only_announces(sentence: str) -> bool:
    before, _, last = sentence.rpartition(" but ")
    return bool(cues.ANNOUNCEMENT.fullmatch(last)) and not doubts(before)


def is_bare_name(text: str) -> bool:
    """Whether a line is only a title or a list of people, as the lines of a pasted citation are."""
    return bool(_WORDS_ALONE.fullmatch(text)) and _is_mostly_names(text) and not doubts(text)


def is_title_and_authors(title: str, authors: str) -> bool:
    is_title = title[-1:].isalnum() and 3 <= len(title.split()) <= 15 and not doubts(title)
    return is_title and is_bare_name(authors) and bool(_PEOPLE.match(authors))


def _is_mostly_names(text: str) -> bool:
    words = re.findall(r"[^\W\d_]{4,}", _ADDRESS.sub("", text))
    return sum(word[0].isupper() for word in words) >= 0.75 * len(words)


def says_nothing(text: str) -> bool:
    """Whether a text has no content: `N/A`, `See weaknesses`, a bare score or a greeting."""
    stock = len(text) < 150 and (_NOTHING.fullmatch(text) or _FORMALITY.fullmatch(text))
    return bool(stock) or not any(map(str.isalnum, text))


def is_reference(text: str) -> bool:
    """Whether a text is a citation, such as `[3] A. Author. Title. Venue, 2023.`"""
    if len(text) > 600 or not (_REFERENCE.match(text) or _AUTHORS.match(text) or _is_mostly_names(text)):
        return False
    # A cited title may be a question, but the whole citation does not end in a question mark.
    return bool(_PUBLICATION.search(text)) and not cues.OBJECTION.search(text) and not text.endswith("?")
