"""Run every detector on a manuscript, and keep one finding for each fault."""

from collections import Counter
from dataclasses import dataclass, field, replace
from operator import attrgetter

from claimtest.audit.detectors import DETECTORS
from claimtest.audit.findings import AuditFinding, Held, PaperNumbers
from claimtest.audit.grids import MAX_HEADINGS, MAX_NUMBERS, SearchBudget, is_too_large, number_grid
from claimtest.readers.manuscripts.model import Manuscript, Place, UnreadTable

_TOO_LARGE = f"it has more than {MAX_NUMBERS:,} numbers, or more than {MAX_HEADINGS} rows or columns"
_NOT_LINEAR = ("ratio", "percentage", "f-score")
_FORMULAS = ("average", "total", "difference", *_NOT_LINEAR)
_CUT_SHORT = "the paper is too large to search in full, so this table was only partly checked"


@dataclass
class PaperAudit:
    """`error` says why a file could not be read; everything else is then empty."""

    file: str
    manuscript: Manuscript | None = None
    findings: list[AuditFinding] = field(default_factory=list)
    held: list[Held] = field(default_factory=list)
    unread: list[UnreadTable] = field(default_factory=list)
    # The findings that the authors have explained, each with their reason.
    accepted: list[tuple[AuditFinding, str]] = field(default_factory=list)
    error: str = ""

    def all_findings(self) -> list[AuditFinding]:
        return self.findings + [finding for finding, _ in self.accepted]

    def checked(self) -> dict[str, int]:
        """How many relations of each kind were tested."""
        kinds = [held.kind for held in self.held] + [finding.kind for finding in self.all_findings()]
        return dict(sorted(Counter(kinds).items()))

    def conventions(self) -> list[tuple[str, str]]:
        """What was inferred, each with the key of its table."""
        inferred = ((held.numbers[0].table.key, held.convention) for held in self.held if held.convention)
        keys = [table.key for table in self.manuscript.tables] if self.manuscript else []
        return sorted(dict.fromkeys(inferred), key=lambda pair: keys.index(pair[0]))

    def unchecked_tables(self) -> list[str]:
        """The keys of the tables that were read, and in which nothing could be tested."""
        seen = [held.numbers for held in self.held] + [finding.numbers for finding in self.all_findings()]
        tested = {number.table.key for numbers in seen for number in numbers}
        keys = [table.key for table in self.manuscript.tables] if self.manuscript else []
        return [key for key in keys if key not in tested]


def examine(manuscript: Manuscript, file: str = "") -> PaperAudit:
    audit = PaperAudit(file, manuscript, unread=list(manuscript.unread))
    grids, budget = [], SearchBudget()
    for table in manuscript.tables:
        grid = number_grid(table, budget)
        if is_too_large(grid):
            audit.unread.append(UnreadTable(table.key, _TOO_LARGE, table.place, table.caption))
        elif grid.numbers:
            grids.append(grid)
    paper = PaperNumbers(grids, manuscript.sentences)
    found, seen = [], set()
    for detect in DETECTORS:
        for observation in detect(paper):
            if isinstance(observation, AuditFinding):
                found.append(observation)
            elif (
                not observation.numbers
                or (key := (observation.kind, frozenset(observation.numbers))) not in seen
            ):
                audit.held.append(observation)
                if observation.numbers:
                    seen.add(key)
    audit.unread += [UnreadTable(key, _CUT_SHORT, t.place, t.caption) for key, t in budget.cut_short.items()]
    found = _without_explained(found, audit.held)
    audit.findings = _without_repeats([_allowing_for_a_habit(each, found, audit.held) for each in found])
    return audit


def _without_explained(findings: list[AuditFinding], held: list[Held]) -> list[AuditFinding]:
    """A ratio or an F1 in a row of means may be computed from those means, and is then no mean itself."""
    derived = {each.numbers[0] for each in held if each.numbers and each.kind in _NOT_LINEAR}
    return [f for f in findings if not (f.kind in ("average", "total") and f.numbers[0] in derived)]


def _allowing_for_a_habit(finding: AuditFinding, found: list[AuditFinding], held: list[Held]) -> AuditFinding:
    """A row or column that misses a formula in several places, and more often than it fits, may have its own."""
    if finding.level != "mismatch" or finding.kind not in _FORMULAS or len(finding.numbers) < 2:
        return finding
    result, other = finding.numbers[:2]
    for word, line_of in (("row", attrgetter("row")), ("column", attrgetter("column"))):
        misses, fits = (
            {
                each.numbers[0]
                for each in tested
                if each.kind == finding.kind and each.numbers and line_of(each.numbers[0]) is line_of(result)
            }
            for tested in (found, held)
        )
        if line_of(other) is line_of(result) and len(misses) > max(1, len(fits)):
            doubt = f"Most such numbers of this {word} are off, so it may be computed in another way."
            return replace(finding, level="query", message=f"{finding.message} {doubt}")
    return finding


def _without_repeats(findings: list[AuditFinding]) -> list[AuditFinding]:
    """Mismatches first. One wrong cell can break several relations, and is reported by the first."""
    kept: dict[tuple[str, Place], AuditFinding] = {}
    doubted, involved = set(), set()
    for finding in sorted(findings, key=lambda finding: finding.level):
        cells = frozenset(finding.numbers)
        in_table = bool(cells) and not finding.sentence
        if in_table and (finding.numbers[0] in doubted or cells in involved):
            continue
        if in_table:
            doubted.add(finding.numbers[0])
            involved.add(cells)
        kept.setdefault((finding.id, finding.place), finding)
    return sorted(
        kept.values(), key=lambda f: (f.level, f.place.page or 0, f.place.file or "", f.place.line or 0)
    )
