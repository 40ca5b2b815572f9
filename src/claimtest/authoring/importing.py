"""Merge a review's concerns into a paper's file."""

import re
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from ruamel.yaml.error import YAMLError

from claimtest.authoring.paper_file import Entries, encoded_like, new_paper, with_concerns, with_ledger
from claimtest.authoring.reviews.formats import read_review
from claimtest.authoring.reviews.review import Concern, fingerprint
from claimtest.authoring.reviews.wording import key_for
from claimtest.documents import Document
from claimtest.documents.document import MAX_BYTES
from claimtest.documents.parsing import Parser
from claimtest.errors import Fault, InputError, Problem, UsageError
from claimtest.files import write_atomic

_MAX_CONCERNS = 500
_NAME = re.compile(r"[^\W_][\w.-]{0,79}(?<!\.)")


@dataclass(frozen=True)
class Imported:
    """What an import did."""

    path: Path
    added: dict[str, dict[str, str]]
    """The new concerns by key, as written."""
    already_there: list[str]
    """The keys under which the file already had concerns of this review."""
    deleted: int
    """How many were imported before and have since been taken out of the file."""
    passed_over: list[str]
    """The passages that were taken for summary or praise."""


def import_review(review: Path, *, workspace: Path, paper: str, everything: bool = False) -> Imported:
    """Add the concerns of `review` to `claims/<paper>/paper.yaml`, leaving the rest of that file as it is.

    With `everything`, passages that read like summary or praise are imported too.
    Raises InputError, and writes nothing, if either file cannot be understood.
    """
    if not _NAME.fullmatch(paper):
        raise UsageError(
            f"`{paper}` cannot name a paper; use letters, digits, `-`, `_` and `.`, as in `my-paper`"
        )
    folder = workspace / "claims" / paper
    found = read_review(review, everything=everything)
    concerns = _distinct(found.concerns)
    if not concerns or len(concerns) > _MAX_CONCERNS:
        advice = "; all of it reads as summary or praise, which `--all` imports" * bool(found.passed_over)
        message = (
            f"holds more than the limit of {_MAX_CONCERNS} concerns"
            if concerns
            else f"holds no concern{advice}"
        )
        raise InputError(Problem(str(review), None, None, message))

    path = next(
        (p for p in (folder / "paper.yaml", folder / "paper.yml") if p.exists()), folder / "paper.yaml"
    )
    shown = path.relative_to(workspace).as_posix()
    text, data = _read_paper(path, shown)
    existing = data.get("concerns") or {}
    ledger = [str(digest) for digest in data.get("imported") or []]
    known = {}
    for key, fields in existing.items():
        for digest in (fields.get("imported"), fingerprint(str(fields.get("text")))) if fields else ():
            known[str(digest)] = key

    added: Entries = {}
    already_there, deleted = [], 0
    for digest, concern in concerns.items():
        entry = _entry(concern, digest)
        if key := known.get(digest) or known.get(fingerprint(entry["text"])):
            already_there.append(key)
        elif digest in ledger:
            deleted += 1
        else:
            added[_free_key(concern.key or key_for(concern.text), {*existing, *added})] = entry
    if added:
        if not data:
            text += "\n" * (text[-1:] not in ("", "\n")) + new_paper(found.title or paper, found.source)
        _write(path, shown, text, added, list(dict.fromkeys([*ledger, *concerns])))
    return Imported(path, added, already_there, deleted, found.passed_over)


def _distinct(concerns: list[Concern]) -> dict[str, Concern]:
    """A point that two reviewers make in the same words is one concern with both their names."""
    distinct: dict[str, Concern] = {}
    for concern in concerns:
        first = distinct.setdefault(fingerprint(concern.text), concern)
        first.reviewer = ", ".join(
            dict.fromkeys(filter(None, [*first.reviewer.split(", "), concern.reviewer]))
        )
    return distinct


def _read_paper(path: Path, shown: str) -> tuple[str, dict[str, Any]]:
    if not path.exists():
        return "", {}
    document = Document.read(path, shown)
    concerns = document.data.get("concerns") or {}
    if not isinstance(concerns, dict):
        document.report(
            [Fault(("concerns",), "`concerns` must be keys with values, such as `key: {text: …}`")]
        )
    if not isinstance(document.data.get("imported") or [], list):
        document.report([Fault(("imported",), "`imported` must be a list; delete it to start afresh")])
    for key, fields in concerns.items() if isinstance(concerns, dict) else ():
        if not isinstance(fields, dict | None):
            document.report(
                [Fault(("concerns", key), f"`{key}` must be keys with values, such as `text: …`")]
            )
    if document.problems:
        raise InputError(*document.problems)
    return document.text, document.data


def _entry(concern: Concern, digest: str) -> dict[str, str]:
    text = f"{concern.context} {concern.text}".strip()
    fields = {
        "reviewer": " ".join(concern.reviewer.split()),
        "where": " ".join(concern.where.split()),
        "weight": concern.weight,
        "text": text if "\n" in text else " ".join(text.split()),
        "imported": digest,
    }
    return {name: value for name, value in fields.items() if value}


def _free_key(key: str, taken: set[str]) -> str:
    stem, _, number = key.rpartition("-")
    stem = stem if number.isdigit() else key
    return next(name for n in count(1) if (name := key if n == 1 else f"{stem}-{n}") not in taken)


def _write(path: Path, shown: str, text: str, added: Entries, ledger: list[str]) -> None:
    before = Parser(text, shown).parse()
    expected = before | {"concerns": (before.get("concerns") or {}) | added, "imported": ledger}
    try:
        text = with_ledger(with_concerns(text, added), ledger)
        intact = _stripped(Parser(text, shown).parse()) == _stripped(expected)
    except (YAMLError, InputError):
        intact = False
    if not intact:
        message = "cannot be added to as it is laid out; write `concerns:` as a plain indented block"
        raise InputError(Problem(shown, None, None, message))
    content = encoded_like(path.read_bytes() if path.exists() else b"", text)
    if len(content) > MAX_BYTES:
        raise InputError(
            Problem(shown, None, None, "would grow past its limit of 1 MB; import a shorter review")
        )
    write_atomic(path.resolve(), content)


def _stripped(value: Any) -> Any:
    """A block scalar at the end of a file gains a newline when lines follow it, which is no change."""
    if isinstance(value, dict):
        return {key: _stripped(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_stripped(item) for item in value]
    return value.rstrip() if isinstance(value, str) else value
