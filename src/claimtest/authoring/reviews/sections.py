"""What a heading, or a field of a review form, says about the text under it."""

import re
from enum import Enum
from typing import NamedTuple


class Holds(Enum):
    CONCERNS = "concerns"
    ANYTHING = "a review's free text"
    REMARKS = "remarks, which count only where they find fault"
    PRAISE = "strengths, or a summary"
    REFERENCES = "references"
    SCORES = "scores, decisions and other form fields"
    PRIVATE = "remarks for the editors alone"
    REPLY = "someone else's reply"
    HEADING = "a heading, or the words that introduce a list"


class Section(NamedTuple):
    holds: Holds
    weight: str = ""


# A heading names a section only if each of its words is listed here. So "Missing references" does not.
_WORDS = {
    Holds.REPLY: r"rebuttal|response|reply|meta|metareview",
    Holds.CONCERNS: r"weak|weakness(es)?|cons?|concerns?|questions?|issues?|problems?|criticisms?|objections?"
    r"|negatives?|suggestions?|changes|revisions?|requests?|typos?|nits?|nitpicks?|improve(ments?)?|reject"
    r"|shortcomings?|drawbacks?|disadvantages|flaws?|major|minor",
    Holds.PRAISE: r"strengths?|strong|pros?|positives?|merits?|advantages|accept"
    r"|summary|description|overview|abstract|tl|dr|tldr",
    Holds.REFERENCES: r"references?|refs?|bibliography|citations",
    Holds.SCORES: r"rating|scores?|confidence|recommendation|decision|verdict|conduct|flag|title|keywords"
    r"|date|venue|confidential|acknowledge?ments?|expertise|experience|pdf|award|id|submitted",
    Holds.ANYTHING: r"reviews?|comments?|limitations?|remarks?|feedback|notes?|points?|report|critique|arguments",
    Holds.REMARKS: r"soundness|presentation|contributions?|clarity|quality|novelty|originality|significance"
    r"|reproducibility|correctness|ethics|ethical|impact|overall|assessment|evaluation|justification"
    r"|conclusion|audience|relevance",
}
_PATTERNS = {holds: re.compile(words) for holds, words in _WORDS.items()}
_NEUTRAL = re.compile(
    r"and|or|of|the|to|for|by|on|in|a|my|i|have|has|is|are|here|some|few|several|two|three|four|five|other"
    r"|more|further|additional|detailed|general|specific|main|key|following|follows|as|below|list|listed"
    r"|paper|submission|work|authors?|s|official|reasons?|requested|required|code|details|final|technical|editors?|chairs?"
    r"|societal|broader|small|smaller|curated|results|reviewers?|referee|areas?|identified|this|there|side|reading|preliminary|supporting|post|after|update|\d+"
)
_REVIEWER = re.compile(
    r"(?:(?:official )?(?:review|comment) (?:of \S+ )?(?:by|from) )?"
    r"((?:anon)?(?:reviewer|referee)[ _#]{0,2}(?-i:\d{1,2}|[A-Z]|(?![a-z]{4})\w{4})|review #?\d{1,2}|R\d)"
    r"(?: ?[(\[].{0,60}[)\]])?",
    re.IGNORECASE,
)


def section_named(heading: str) -> Section | None:
    """Recognise `Weaknesses`, `Minor points` or `strength_and_weaknesses`; None for any other heading."""
    words = re.findall(r"[^\W_]+", re.sub(r"\([^()]*\)", " ", heading[:200]).lower())
    found = set()
    for word in words:
        if holds := next((holds for holds, pattern in _PATTERNS.items() if pattern.fullmatch(word)), None):
            found.add(holds)
        elif not _NEUTRAL.fullmatch(word):
            return None
    if words[-2:] == ["by", "authors"]:
        return Section(Holds.REPLY)
    if {Holds.CONCERNS, Holds.PRAISE} <= found and {"summary", "major", "minor"}.isdisjoint(words):
        return Section(Holds.ANYTHING)
    if "confidential" in words:
        return Section(Holds.PRIVATE)
    if found and ("after" in words or words[0] in ("post", "update")):
        return Section(Holds.REMARKS)
    if "flag" in words:
        return Section(Holds.SCORES)
    if Holds.PRAISE in found and not (Holds.CONCERNS in found and "summary" in words):
        return Section(Holds.PRAISE)
    weights = {"minor" if re.match("minor|typo|nit|small", word) else word for word in words}
    weights = {"major" if word == "main" and Holds.CONCERNS in found else word for word in weights}
    weights &= {"major", "minor"}
    holds = next((holds for holds in _WORDS if holds in found), None)
    return holds and Section(holds, weights.pop() if len(weights) == 1 else "")


def is_topic(label: str) -> bool:
    """Whether this name of a section can also start a single concern, as in `Novelty: this is known`."""
    named = section_named(label)
    topical = named is not None and named.holds in (Holds.REMARKS, Holds.REFERENCES)
    # "My main concern is novelty: ..." is a sentence, though each of its words could be a heading's.
    return topical or " is " in label or label.strip("*: ").lower() == "abstract"


def reviewer_named(heading: str) -> str:
    """The reviewer whose part of a pasted forum starts at this heading, if one does."""
    match = _REVIEWER.fullmatch(heading[:200].strip(" :*#=-"))
    return match[1] if match else ""
