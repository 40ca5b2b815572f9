"""Write findings as claim files. Each holds the paper's numbers and a test, so `verify` reaches its own verdict.

A mismatch becomes the authors' claim that the numbers agree. A query accuses nobody: it becomes a testers'
check of what was seen, or for `noise` the claim of a lead, which the printed spreads leave open.
"""

import io
import json
import os
import re
from pathlib import Path
from typing import Any, NamedTuple

from pydantic import Field
from ruamel.yaml import YAML

from claimtest import formats
from claimtest.audit import listing
from claimtest.audit.examining import PaperAudit
from claimtest.audit.findings import (
    AuditFinding,
    Calculation,
    CellBounds,
    CellOrder,
    exact_number,
    lies_between,
)
from claimtest.audit.grids import TableNumber
from claimtest.audit.rounding import written_like
from claimtest.documents import Document, Model, Texts, Whole
from claimtest.files import write_atomic
from claimtest.readers.manuscripts.model import Numeral

RECORD = "audit.json"

_HEADER = "# Written by `claimtest audit`, which never changes it again. Edit, rename or delete it.\n"

Keys = dict[str, Any]


class WrittenRecord(Model):
    """The findings that were written before, so that a claim that was renamed or deleted does not come back."""

    format: Whole = 1
    written: Texts = Field(default=[])


class WrittenClaims(NamedTuple):
    new: list[Path]
    earlier: int


def write_claims(audit: PaperAudit, workspace: Path, paper: str) -> WrittenClaims:
    folder = workspace / "claims" / paper
    record, written = folder / RECORD, []
    if record.exists():
        document = Document.read(record, f"claims/{paper}/{RECORD}", format=formats.AUDIT_RECORD)
        written = list(document.load(WrittenRecord).written)
    file = Path(os.path.relpath(audit.file, workspace)).as_posix()
    keys = [table.key for table in audit.manuscript.tables] if audit.manuscript else []
    findings, new = {finding.id: finding for finding in reversed(audit.findings)}, []
    for key, finding in reversed(findings.items()):
        path = folder / f"audit-{key}.yaml"
        if key not in written and not os.path.lexists(path):
            write_atomic(path, _as_yaml(_claim(finding, file, keys)))
            new.append(path)
    if unrecorded := [key for key in findings if key not in written]:
        content = {"format": formats.AUDIT_RECORD, "written": sorted(written + unrecorded)}
        write_atomic(record, json.dumps(content, indent=1) + "\n")
    return WrittenClaims(new, len(findings) - len(new))


def _claim(finding: AuditFinding, file: str, keys: list[str]) -> Keys:
    test = finding.test
    is_noise = isinstance(test, CellOrder) and test.noise
    asserted = finding.level == "mismatch" or is_noise
    cells = [part for part in test if isinstance(part, TableNumber)]
    # The `table` check names a table by its number, and cannot name a number in brackets.
    if cells and all(n.table.key and keys.count(n.table.key) == 1 and n.column.slot >= 0 for n in cells):
        assert not isinstance(test, Calculation)
        title, check = _on_cells(test, file, asserted)
    else:
        title, check = _on_numbers(_calculation(test), asserted and not is_noise)
        asserted = asserted and not is_noise
    rationale = f"Found by the audit as a {finding.level}. {finding.message}"
    return {
        "title": _as_text(finding.statement if asserted else f"{listing.location(finding)}: {title}"),
        "by": "authors" if asserted else "testers",
        **({"stated_in": _as_text(listing.location(finding))} if asserted else {}),
        "rationale": _as_text(f"{rationale} {finding.convention}".strip()),
        "scope": "The printed numbers alone. It does not say which of them is as it was meant.",
        **check,
    }


def _on_cells(test: CellOrder | CellBounds, file: str, asserted: bool) -> tuple[str, Keys]:
    """The test as a rule or, if it is not `asserted`, the opposite, which is what the table shows."""
    first = test[0]
    arguments = {"file": file, "table": first.table.key, "spread": "ignore"}
    if isinstance(test, CellOrder):
        higher, lower = (test.higher, test.lower) if asserted else (test.lower, test.higher)
        title, rule = f"“{higher.label}” is above “{lower.label}”", f"{higher.rule_name} > {lower.rule_name}"
        if not asserted:
            # One digit apart, both may be the half between them, so only this much is sure.
            rule = f"{higher.rule_name} >= {lower.rule_name}"
        elif test.noise:
            # A number in brackets counts as a spread only if the claim says so, and the caption did.
            arguments["spread"] = "" if first.printed.spread else "sd"
        else:
            # Two numbers one last digit apart could both be the half between them. A small margin rules that out.
            step = min(higher.number.step, lower.number.step)
            margin = f" + {step / 1000:.1g}" if lower.value - higher.value < 1.5 * step else ""
            rule = f"{higher.rule_name} >= {lower.rule_name}{margin}"
    else:
        low, high = f"{test.low:.10g}", f"{test.high:.10g}"
        above = first.value > test.high
        title = f"“{first.label}” is above {high}" if above else f"“{first.label}” is below {low}"
        rule = f"{first.rule_name} > {high}" if above else f"{first.rule_name} < {low}"
        if asserted:
            rule = f"{low} <= {first.rule_name} <= {high}"
    return title, {"check": "table", "with": {k: v for k, v in arguments.items() if v}, "holds_if": rule}


def _calculation(test: Calculation | CellOrder | CellBounds) -> Calculation:
    if isinstance(test, CellBounds):
        return lies_between(test.number.number, exact_number(test.low), exact_number(test.high))
    if isinstance(test, CellOrder):
        values = {"higher": test.higher.number, "lower": test.lower.number}
        shortfall = max(test.lower.value - test.higher.value, 0)
        zero = Numeral("0e-12", 0, 1e-12)
        return Calculation("max(lower - higher, 0)", dict(values), zero, shortfall, tuple(values))
    return test


def _on_numbers(test: Calculation, asserted: bool) -> tuple[str, Keys]:
    values = {
        name: [number.text for number in given] if isinstance(given, list) else given.text
        for name, given in test.values.items()
    }
    result = written_like(test.result, test.reported) if test.reported.value else f"{test.result:.3g}"
    arguments: Keys = {
        "values": values,
        "formula": test.formula,
        "reported": test.reported.text if asserted else result,
    }
    kinds = {"exact": list(test.exact), "rounded": [name for name in values if name not in test.exact]}
    arguments |= {kind: names for kind, names in kinds.items() if names}
    return f"the printed numbers give {result}", {"check": "arithmetic", "with": arguments}


def _as_text(words: str) -> str:
    """A paper's words, with nothing in them that a report would take for Markdown or maths."""
    return re.sub(r"([\\`*_$\[\]<>])", r"\\\1", " ".join(words.split()))


def _as_yaml(claim: Keys) -> str:
    yaml, stream = YAML(typ="safe", pure=True), io.StringIO()
    yaml.default_flow_style, yaml.width = None, 110
    yaml.representer.sort_base_mapping_type_on_output = False
    yaml.dump(claim, stream)
    return _HEADER + re.sub(r" +\n", "\n", stream.getvalue())
