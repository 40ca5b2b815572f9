"""The verdict on a formula, with its evidence: what `decide` returns."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Decision:
    rule: str
    maths: list[dict[str, str]]
    verdict: str = "inconclusive"
    evidence: str | None = None
    reason: str = ""
    tables: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)

    def conclude(self, verdict: str, evidence: str | None, reason: str) -> "Decision":
        self.verdict, self.evidence, self.reason = verdict, evidence, reason.strip()
        return self

    def table(self, name: str, caption: str, columns: list[str], rows: Iterable[Iterable[str]]) -> None:
        cells = [list(row) for row in rows]
        self.tables.append({"name": name, "caption": caption, "columns": columns, "rows": cells})
