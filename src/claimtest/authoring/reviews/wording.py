"""Classifying English passages as objection, praise or summary, and finding their weight and references."""

import re
import unicodedata


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(phrases)})(?!\w)", re.IGNORECASE)


# Phrases that reviewers use to object to a paper, and hardly ever when they summarise it.
_OBJECTION = _any_of(
    r"(?:my|main|major|minor|biggest|one|another|only) (?:\w+ )?(?:concern|weakness|worry|complaint)s?",
    r"unclear|not (?:\w+ )?(?:clear|convinc\w+|sure)|unconvinc\w+|confus\w+|questionable|overstate\w*",
    r"(?:authors?|paper|they|it|this) (?:should|needs? to|must|fails? to)(?! be of)",
    r"should (?:be(?! of)|have|include)|please|typos?",
    r"I (?:\w+ )?(?:suggest|recommend (?!accept)\w+|doubt|wonder|worry|disagree|miss|encourage|urge)",
    r"I (?:do not|don.t|did not|didn.t|cannot|can.t|could not|would (?:like|have|expect|want)|am concerned)",
    r"would (?:\w+ )?(?:benefit|strengthen|improve|help|be (?:good|nice|better|helpful|useful|interesting))",
    r"(?:is|are|seems?|looks?) (?:\w+ )?(?:wrong|incorrect|missing|flawed|unfair|insufficient|weak)",
)
_DOUBT = _any_of(
    r"however|but|unfortunately|although|though|not|no|never|cannot|\w+n['’]t|only|too|lack\w*|missing",
    r"limited|limits?|limiting|narrow|weak|fails?|wrong|incorrect|incremental|marginal|should|needs?",
)
_TURN = re.compile(r"\W*(?:however|but|yet|unfortunately|that said|on the other hand|still)\b", re.IGNORECASE)
_PRAISE = _any_of(
    r"well[- ](?:\w+ed|written|done)|clearly (?:written|organi[sz]ed|presented)|easy to (?:follow|read)",
    r"(?:is|are) (?:\w+ly |very )?(?:clear|sound|novel|solid|strong|interesting|good|high|original)",
    r"excellent|exceptional\w*|outstanding|exemplary|commendable|impressive|compelling|convincing|elegant",
    r"valuable|promising|thorough|strengths|(?:key|main) strength|a pleasure|congratulations",
    r"I (?:\w+ )?(?<!would )(?:like|enjoy|appreciate)e?d?|thanks?(?! to)|(?:recommend|vote for) accept\w*",
    r"(?:strong|significant|novel|important|nice|good|solid) (?:contribution|originality|evidence|paper)",
    r"acknowledges?|(?:adequately|sufficiently) (?:address|discuss)\w+",
)
_COURTESY = re.compile(
    r"I (?:\w+ )?enjoyed reading|(?:I )?thank (?:you|the authors)|thanks for", re.IGNORECASE
)
_NEGATED = re.compile(
    r"(?:\b(?:not|no|hardly|less|more|nor|neither|lacks?|without)|n['’]t)(?: [\w-]+){1,3}", re.I
)
_SUMMARY = re.compile(
    r"\W*(?:in (?:this|the) (?:paper|work|submission)\b|(?:this|the) (?:paper|work|submission|manuscript"
    r"|study|authors?) (?:\w+ly )?(?:propos|present|introduc|stud[iy]|describ|consider|investigat|explor"
    r"|develop|address|tackl|extend|examin|aim|focus))",
    re.IGNORECASE,
)
_NOTHING = re.compile(
    r"\W*(?:n/?a|none|nothing|nil|no|yes|not applicable|(?:please )?(?:see|refer to|same as|as) (?:\w+ ){0,3}"
    r"(?:above|below|weakness\w*|questions?|comments?|review)(?: \w+){0,3}|(?:I have )?(?:no|none) "
    r"(?:\w+ ){0,2}(?:questions?|concerns?|comments?|weakness\w*|issues?|noted)(?: \w+){0,2})?\W*",
    re.IGNORECASE,
)
_FORMALITY = re.compile(
    r"\d+(?:\.\d)?(?:/\d+|:? [a-z]+)?|dear [\w ]+[,:]?|(?:(?:best|kind) (?:regards|wishes)|sincerely|best),.*"
    r"|official \w+ ?by .*\d\d:\d\d.*",
    re.IGNORECASE,
)
_PUBLICATION = re.compile(r"\b(?:19|20)\d\d[a-z]?\b|arxiv|doi\b|https?:|\bet al\b|\bIn [A-Z]|\bProc", re.I)
_REFERENCE = re.compile(r"\[[\w+*]{1,12}\]:? *[^\sa-z]|\[\w{1,12}\]:? *http")
_AUTHORS = re.compile(
    r"(?:[A-Z]\. ?){0,3}[A-Z][\w'-]+(?:, [A-Z]\.| et al\.?,? \(?\d{4}\)?[.,:]| et al\.,? [\"“])"
)
_SENTENCE_END = re.compile(r"(?<=[a-z)\]\"”\d]{2}[.!?])(?<!\bFig\.)(?<!\bSec\.)(?<!\bal\.)\s+(?=[A-Z\"“])")
_TAG = re.compile(r"\W*(major|minor|nit)\w*(?: \w+)?\s*[\]):*]|.*[(\[](major|minor)[)\]]\W*$", re.IGNORECASE)
_WEIGHT = _any_of(
    r"(main|major|biggest|primary|most (?:critical|serious)|minor) "
    r"(?:concern|weakness|issue|objection|problem|point|limitation|flaw)"
)

_NUMBER = r"\(?(?:[A-Z]\.?)?\d{1,4}(?:\.\d{1,3}){0,3}[a-zA-H]?\b\)?"
_PLACE = re.compile(
    r"(?<![\w\\])(?:(?:(?i:sections?|equations?|figures?|tables?|theorems?|lemmas?|propositions?|corollary"
    r"|definitions?|assumptions?|algorithms?|appendix|lines?|pages?|footnote|remark"
    r"|(?:secs?|eqs?|eqn|figs?|tab|thm|prop|cor|def|alg|app)\.?)|§|pp?\.) ?"
    rf"{_NUMBER}(?:(?: ?[-–] ?| and ){_NUMBER}(?!%))?|(?i:appendix) [A-Z]\b|L\d{{2,4}}(?:[-–]L?\d+)?\b"
    r"|(?<=the )abstract\b(?! (?:notion|level|concept)))"
)
_FILLER = re.compile(
    r"a|an|the|and|or|but|if|of|to|in|on|at|by|for|with|from|as|is|are|was|were|be|been|being|it|its|this"
    r"|that|these|those|there|i|me|my|we|you|your|they|their|do|does|did|don|t|s|has|have|had|can|could|would"
    r"|should|will|may|might|how|what|why|which|whether|when|while|because|however|also|another|one|even"
    r"|very|any|some|all|more|most|only|seems?|paper|authors?|work|method|proposed|main|major|minor|concern"
    r"|weakness|point|opinion|unclear|please|not|fully|understand|think|find|e|g|\d+"
    r"|into|both|same|based|makes?|uses?|used|using|shows?|comes?|than|so|such"
)


def sentences(text: str) -> list[str]:
    return _SENTENCE_END.split(text)


def objects(text: str) -> bool:
    """Whether the reviewer plainly objects or asks."""
    return bool(_OBJECTION.search(text) or re.search(r"\?(?:\s|$)", text))


def doubts(text: str) -> bool:
    """Whether a sentence objects, turns against what came before, or is negative without praise."""
    return any(
        objects(part) or _TURN.match(part) or (_DOUBT.search(part) and not praises(part))
        for part in sentences(text)
    )


def turns(text: str) -> bool:
    return bool(_TURN.match(text))


def praises(text: str) -> bool:
    return bool(_PRAISE.search(_NEGATED.sub(" ", text)))


def criticism(text: str) -> str:
    """The part of a paragraph that may hold a concern: "" for pure praise; no opening summary.

    A paragraph that shows no sign either way is kept, since missing a concern is worse than adding one.
    """
    parts = sentences(text)
    if len(parts) > 1 and _COURTESY.match(text) and not _DOUBT.search(parts[0]) and not objects(parts[0]):
        # An opening courtesy says nothing about what follows it.
        text, parts = text.removeprefix(parts[0]).lstrip(), parts[1:]
    summary = bool(_SUMMARY.match(text))
    praised = sum(map(praises, parts))
    if not summary and not praised:
        return text
    plain = [i for i, part in enumerate(parts) if objects(part) or _TURN.match(part)]
    if summary and plain:
        # A single sentence of summary is kept, since it says what the objection is about.
        return text if plain[0] <= 1 else " ".join(parts[plain[0] :])
    doubted = sum(bool(_DOUBT.search(part)) and not praises(part) for part in parts)
    mixed = any(praises(part) and re.search(r"\b(?:but|though|although)\b", part) for part in parts)
    needed = max(praised, 1) if not summary else max(praised, len(parts) / 3)
    return text if plain or doubted + mixed >= needed else ""


def says_nothing(text: str) -> bool:
    """Whether a text has no content: `N/A`, `See weaknesses`, a bare score or a greeting."""
    stock = len(text) < 150 and (_NOTHING.fullmatch(text) or _FORMALITY.fullmatch(text))
    return bool(stock) or not any(map(str.isalnum, text))


def is_reference(text: str) -> bool:
    """Whether a text is a citation, such as `[3] A. Author. Title. Venue, 2023.`"""
    if len(text) > 600 or not (_REFERENCE.match(text) or _AUTHORS.match(text)):
        return False
    # A cited title may be a question, but the whole citation does not end in a question mark.
    return bool(_PUBLICATION.search(text)) and not _OBJECTION.search(text) and not text.endswith("?")


def weight(text: str) -> str:
    """The weight that the reviewer gives a point in its own words, if any."""
    opening = sentences(text)[0][:300]
    if match := _TAG.match(opening) or _WEIGHT.search(text):
        word = next(group for group in match.groups() if group).lower()
        return "minor" if word in ("minor", "nit") else "major"
    return ""


def places(text: str) -> str:
    """The first few sections, equations, figures and lines that a text names."""
    found: dict[str, str] = {}
    for match in _PLACE.finditer(text):
        place = match[0] if match[0].count("(") == match[0].count(")") else re.sub("[()]", "", match[0])
        found.setdefault(place.lower(), place[0].upper() + place[1:] if place[0] != "p" else place)
    return "; ".join(list(found.values())[:4])


def key_for(text: str) -> str:
    """A key for a concern, from its first three significant words after any opening praise."""
    parts = sentences(text[:400])
    opening = re.sub(r"\\\w+", " ", next((p for p in parts if doubts(p) or not praises(p)), parts[0]))
    plain = unicodedata.normalize("NFKD", opening).encode("ascii", "ignore").decode().lower()
    words = [word[:20] for word in re.findall(r"[a-z0-9]+", plain) if not _FILLER.fullmatch(word)]
    key = "-".join(list(dict.fromkeys(words))[:3])
    is_text_in_yaml = key[:1].isalpha() and key not in ("no", "yes", "null", "true", "false", "off")
    return key if is_text_in_yaml else "concern"
