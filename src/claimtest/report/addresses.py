"""Where each page lies. An address depends on the id alone, so a link outlives every other change."""

import re

from claimtest.files import digest

_WORD = r"[a-z0-9][a-z0-9_-]{0,79}"
_CASE = re.compile(rf"({_WORD})\[([a-z0-9_]{{1,40}})=([a-z0-9_-][a-z0-9_.-]{{0,39}})\]")
# The report's own names, and those that Windows keeps for devices.
_RESERVED = re.compile(r"(index|figures|con|prn|aux|nul|com\d|lpt\d)($|\.)")
FIGURE = re.compile(r"figures/[\w-]+\.webp", re.ASCII)


def slug(name: str) -> str:
    """A file name that is legal everywhere, and distinct from any other name's even where case is ignored."""
    if not _RESERVED.match(name.partition("[")[0]):
        if re.fullmatch(_WORD, name):
            return name
        if case := _CASE.fullmatch(name):
            return "{}.{}-{}".format(*case.groups())
    readable = re.sub(r"[^a-z0-9]+", "-", name.lower()).strip("-")[:60]
    return f"{readable}~{digest(name)[:10]}"


def stem_of(claim_id: str) -> str:
    paper, _, name = claim_id.partition("/")
    return f"{slug(paper)}/{slug(name)}"


def page_of(claim_id: str) -> str:
    """The page of a claim, of a case, or of a `for_each` as a whole, relative to the report's folder."""
    return f"{stem_of(claim_id)}.html"


def page_of_paper(name: str) -> str:
    return f"{slug(name)}/index.html"
