"""Removing from one paper's results whatever identifies the person or the machine that ran them."""

import getpass
import json
import platform
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from pathlib import Path
from typing import Any

from claimtest.model.results import Provenance, Results
from claimtest.report.outline import Paper

_WORD = r"[^\s/\\\"'`<>|:*?,;()\[\]{}$]+"
_FOLDER = rf"{_WORD}(?:[ ]{_WORD}){{0,3}}"
_HOME = re.compile(rf"[/\\](?:home|Users)[/\\]+({_FOLDER}(?=[/\\])|{_WORD})")
_ABSOLUTE = re.compile(
    rf"""
    (?: (?<![^\s"'`=(\[{{,;:<>])                     # after a boundary, so that `and/or/not` is no path,
        (?: (?:file://|~\w*)?/ | [A-Zc]:[/\\]+       # a root, a home, a drive
          | \\\\(?=[\w.-]{{2,}}\\\w+\\) ) )          # or a Windows share;
    (?:{_FOLDER}[/\\]+)+ ({_WORD})?                   # then folders, and the file
    """,
    re.VERBOSE,
)
_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w-]+(\.[\w-]+)*\.[a-z]{2,}\b(?!\()")
_NEVER = "(?!)"  # a pattern that matches nothing
# User and host names that identify nobody, and that also occur as ordinary words.
_IMPERSONAL = {"root", "user", "admin", "runner", "ubuntu", "test", "data", "shared", "localhost", "home"}
# Fields that are never scrubbed, since they hold a fixed value such as a verdict, or a figure's path.
_FIXED = {
    "verdict",
    "known",
    "control",
    "by",
    "outcome",
    "weight",
    "over",
    "change",
    "profile",
    "path",
    "skipped_for",
}


def anonymous(results: Results, paper: Paper, *, workspace: Path) -> Results:
    """Logs, reviewers' names, the commit, the time and the machine are left out; other text is scrubbed."""
    claims = list(paper.claims.values())
    used = " ".join(name for claim in claims for name in claim.inputs)
    alone = replace(
        results,
        problems=[],
        removed=[claim for claim in results.removed if claim.paper == paper.about.name],
        provenance=Provenance(claimtest=results.provenance.claimtest),
        datasets=[credit for credit in results.datasets if credit.name in used],
        papers=[replace(paper.about, concerns=[replace(c, reviewer="") for c in paper.about.concerns])],
        claims=claims,
    )
    return _rewritten(alone, _scrubber(json.dumps(alone, default=vars, ensure_ascii=False), workspace))


def _scrubber(sample: str, workspace: Path) -> Callable[[str], str]:
    """A function that removes absolute paths, e-mail addresses, and user and host names from a text.

    The user names are the current user's, and those in any home folder's path in `sample`.
    """
    names = {*_HOME.findall(sample), platform.node(), platform.node().partition(".")[0]}
    with suppress(KeyError, OSError, RuntimeError):
        names |= {getpass.getuser(), Path.home().name}
    personal = [name for name in names if len(name) > 1 and name.lower() not in _IMPERSONAL]
    any_name = "|".join(map(re.escape, sorted(personal, key=len, reverse=True))) or _NEVER
    # A user called Max must not change `max(a, b)` or `\max`.
    named = re.compile(rf"(?<![^\W_])(?<!\\)({any_name})(?![^\W_]|\()", re.I)
    inside = re.compile(rf"(?<![\w/]){re.escape(str(workspace))}[/\\]" if workspace.name else _NEVER)

    def scrub(text: str) -> str:
        if "/" in text or "\\" in text:
            text = _ABSOLUTE.sub(lambda found: f"…/{found[1] or ''}", inside.sub("", text))
        return named.sub("anonymous", _EMAIL.sub("anonymous", text) if "@" in text else text)

    return scrub


def _rewritten(value: Any, scrub: Callable[[str], str]) -> Any:
    if isinstance(value, str):
        return scrub(value)
    if isinstance(value, list):
        return [_rewritten(item, scrub) for item in value]
    if isinstance(value, dict):
        return {scrub(key): _rewritten(item, scrub) for key, item in value.items()}
    if is_dataclass(value) and not isinstance(value, type):
        names = {field.name for field in fields(value)} - _FIXED
        changes: dict[str, Any] = {
            name: [] if name == "logs" else _rewritten(getattr(value, name), scrub) for name in names
        }
        return replace(value, **changes)
    return value
