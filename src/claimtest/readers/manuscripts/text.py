"""Styled runs as plain text."""

import re
from collections.abc import Iterable
from itertools import groupby

from claimtest.readers.manuscripts.model import TextRun
from claimtest.readers.names import tidy

# Raised or lowered text that reads well on the line, so that it needs no `^` or `_` before it.
_CLEAR_ON_THE_LINE = re.compile(r"[*∗⋆†‡§¶※′°✗]+$|[±(↑↓]")
_MAX_LABEL = 200
_YEAR = r"(?:19|20)\d\d[a-z]?"
_CITATION = re.compile(
    rf"(?<=\S) ?\[\d{{1,3}}(?:[,–-] ?\d{{1,3}}){{0,9}}\]$"
    rf"|(?<=\S) ?[(\[][A-Z][^()\[\]]{{1,80}}(?:,|al\.) \(?{_YEAR}\)?[)\]]"
)


def script_mark(script: str, text: str) -> str:
    """What stands before raised or lowered text in plain text: `^`, `_` or nothing."""
    if not script or not text.strip() or _CLEAR_ON_THE_LINE.match(text.strip()):
        return ""
    return "^" if script == "super" else "_"


def plain_text(runs: Iterable[TextRun]) -> str:
    """One line of text, such as `76.3 ± 0.4`, `1.2×10^-3` or `L_rec`."""
    pieces = []
    for script, group in groupby(runs, key=lambda run: run.script):
        text = "".join(run.text for run in group)
        mark = script_mark(script, text)
        pieces.append(mark + text.lstrip() if mark else text)
    return tidy("".join(pieces).replace("±", " ± ")).replace("( ±", "(±")


def without_citations(label: str) -> str:
    """`ResNet [12]` and `ResNet (He et al., 2016)` are both `ResNet`. A very long label is cut."""
    return _CITATION.sub("", label[:_MAX_LABEL])
