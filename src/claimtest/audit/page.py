"""One HTML file with the findings, and each table with its cells marked beside a crop of its page."""

import base64
from collections import defaultdict
from pathlib import Path
from typing import NamedTuple

from markupsafe import Markup

from claimtest import __version__
from claimtest.audit import listing
from claimtest.audit.examining import PaperAudit
from claimtest.audit.findings import AuditFinding
from claimtest.errors import InputError
from claimtest.readers.manuscripts.model import PaperTable, TableCell
from claimtest.report.templating import template_environment

_TEMPLATES = Path(__file__).with_name("templates")
_STYLESHEET = Path(__file__).parents[1] / "report" / "templates" / "report.css"
# Tables with findings come first, and those after this many are shown without a crop.
_MOST_CROPS = 40


class ShownTable(NamedTuple):
    """`marks` give a cell's style by its row and column. In `rows`, None stands for an empty cell."""

    table: PaperTable
    findings: list[AuditFinding]
    rows: list[list[TableCell | None]]
    marks: dict[tuple[int, int], str]
    crop: str = ""


def render_page(audits: list[PaperAudit]) -> str:
    environment = template_environment(_TEMPLATES)
    return environment.get_template("audit.html").render(
        papers=[(audit, _with_crops(audit, _shown_tables(audit))) for audit in audits],
        listing=listing,
        stylesheet=Markup(_STYLESHEET.read_text("utf-8")),
        version=__version__,
    )


def _shown_tables(audit: PaperAudit) -> list[ShownTable]:
    shown = []
    for table in audit.manuscript.tables if audit.manuscript else ():
        findings = [f for f in audit.findings if any(number.table is table for number in f.numbers)]
        marks: dict[tuple[int, int], str] = {}
        # A doubted cell keeps the mark of its gravest finding, also where another finding only uses it.
        doubted = [(finding.numbers[0], finding.level) for finding in findings]
        used = [(number, "used") for finding in findings for number in finding.numbers]
        for number, mark in (*doubted, *used):
            if number.table is table:
                marks.setdefault((number.cell.row, number.cell.column), mark)
        shown.append(ShownTable(table, findings, _rows(table), marks))
    return sorted(shown, key=lambda each: not each.findings)


def _rows(table: PaperTable) -> list[list[TableCell | None]]:
    starts = {(cell.row, cell.column): cell for cell in table.cells}
    covered: dict[int, set[int]] = defaultdict(set)
    for cell in table.cells:
        for row in range(cell.row, cell.row + cell.row_span):
            covered[row].update(range(cell.column, cell.column + cell.column_span))
    width = 1 + max((max(columns) for columns in covered.values()), default=0)
    return [
        [starts.get((row, at)) for at in range(width) if (row, at) in starts or at not in covered[row]]
        for row in range(1 + max(covered, default=-1))
    ]


def _with_crops(audit: PaperAudit, tables: list[ShownTable]) -> list[ShownTable]:
    if not audit.manuscript or audit.manuscript.source != "pdf":
        return tables
    from claimtest.readers.manuscripts.pdf import PageCrop, render_crops

    crops = [
        PageCrop(
            shown.table.place,
            [c.place for c in shown.table.cells if shown.marks.get((c.row, c.column), "used") != "used"],
        )
        for shown in tables[:_MOST_CROPS]
    ]
    try:
        images = render_crops(Path(audit.file), crops)
    except InputError:
        return tables  # The page says of each table without a crop that it has none.
    pictured = [
        shown._replace(crop=base64.b64encode(image).decode())
        for shown, image in zip(tables, images, strict=False)
    ]
    return pictured + tables[len(pictured) :]
