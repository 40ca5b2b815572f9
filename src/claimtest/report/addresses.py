"""The path of each page. It depends only on the id, so links keep working when a claim is edited."""

import re

from claimtest.files import digest

_WORD = r"[a-z0-9][a-z0-9_-]{0,79}"
_CASE = re.compile(rf"({_WORD})\[([a-z0-9_]{{1,40}})=([a-z0-9_-][a-z0-9_.-]{{0,39}})\]")
# Names that the report itself uses, and those that Windows reserves for devices.
_RESERVED = re.compile(r"(index|figures|con|prn|aux|nul|com\d|lpt\d)($|\.)")
FIGURE = re.compile(r"figures/[\w-]+\.webp", re.ASCII)


def slug(name: str) -> str:
    """A file name that is valid on every system. Different names give different ones, even ignoring case."""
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
