"""What `decide` returns."""

from dataclasses import dataclass, field
from typing import Any


@dataclass
class Finding:
    rule: str
    maths: list[dict[str, str]]
    verdict: str = "inconclusive"
    evidence: str | None = None
    reason: str = ""
    tables: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def conclude(self, verdict: str, evidence: str | None, reason: str) -> "Finding":
        self.verdict, self.evidence, self.reason = verdict, evidence, reason.strip()
        return self

    def table(self, name: str, caption: str, columns: list[str], rows: list[list[str]]) -> None:
        self.tables.append({"name": name, "caption": caption, "columns": columns, "rows": rows})
