"""The file in which authors explain findings, so that those no longer fail `--strict`."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from claimtest import formats
from claimtest.audit.examining import PaperAudit
from claimtest.documents import Document, Model, Text, Whole


class AcceptedFile(Model):
    format: Whole = 1
    accepted: dict[str, Annotated[Text, Field(min_length=1)]] = Field(default={})
    """The id of each finding, with the reason why the paper is right as it stands."""


def read_reasons(path: Path) -> dict[str, str]:
    return Document.read(path, str(path), format=formats.ACCEPTED).load(AcceptedFile).accepted


def accept(audits: list[PaperAudit], reasons: dict[str, str]) -> list[str]:
    """Move each explained finding to its audit's `accepted`, and return the ids that match no finding."""
    for audit in audits:
        audit.accepted = [
            (finding, reasons[finding.id]) for finding in audit.findings if finding.id in reasons
        ]
        audit.findings = [finding for finding in audit.findings if finding.id not in reasons]
    used = {finding.id for audit in audits for finding, _ in audit.accepted}
    return [key for key in reasons if key not in used]
