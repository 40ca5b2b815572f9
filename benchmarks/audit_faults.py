"""Choose faults to plant in a paper's cells, and put them into its tables as read or into its LaTeX."""

import random
import re
import shutil
from collections import defaultdict
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from claimtest.audit.examining import PaperAudit
from claimtest.audit.grids import TableNumber
from claimtest.readers.manuscripts.model import Manuscript, Numeral

FAULTS = ("swapped digits", "moved bold", "lost sign")
_ARITHMETIC = {"average", "total", "difference", "ratio", "percentage", "f-score", "repeat"}
_BOLD_COMMAND = re.compile(r"\\(?:textbf|mathbf|bm|boldsymbol|bfseries|bf|boldmath)(?![a-zA-Z])")


class PlantedFault(NamedTuple):
    """`number` is to read `text`, and to take the bold of `loser` if there is one."""

    kind: str
    number: TableNumber
    text: str
    loser: TableNumber | None = None

    def is_found_by(self, finding) -> bool:
        """Whether the finding marks the changed cell. It is known by its text, since a PDF has other places."""
        return any(
            number.number.text == self.text and (not self.loser or (number.bold and finding.kind == "bold"))
            for number in finding.numbers
        )


def taking_part(audit: PaperAudit) -> dict[str, dict[TableNumber, list[TableNumber]]]:
    """For each kind of fault, the cells that it can be planted in, and for bold the cells that it can move to.

    A cell takes part if the audit of the unchanged paper tested it in a relation that held, and no finding
    doubts its table.
    """
    doubted = {number.table.key for f in audit.findings if f.kind != "noise" for number in f.numbers}
    cells = {kind: {} for kind in FAULTS}
    for held in audit.held:
        if not held.numbers or any(number.table.key in doubted for number in held.numbers):
            continue
        bold = [number for number in held.numbers if number.bold]
        others = [number for number in held.numbers if bold and number.value != bold[0].value]
        if held.kind == "bold" and len(bold) == 1 and others:
            cells["moved bold"][bold[0]] = others
        for number in held.numbers:
            if held.kind in _ARITHMETIC and _swaps(number.number.text):
                cells["swapped digits"][number] = []
            if held.kind in {*_ARITHMETIC, "range"} and number.value < 0 and "↓" not in number.cell.text:
                cells["lost sign"][number] = []
    return cells


def _swaps(text: str) -> list[str]:
    """Every way to swap two neighbouring digits that differ, which leaves no zero in front."""
    at = [index for index, character in enumerate(text.partition("e")[0]) if character.isdigit()]
    swapped = [
        text[:i] + text[j] + text[i + 1 : j] + text[i] + text[j + 1 :]
        for i, j in pairwise(at)
        if text[i] != text[j] and (i != at[0] or "0" not in (text[i], text[j]))
    ]
    return swapped


def choose(audit: PaperAudit, rng: random.Random) -> list[PlantedFault]:
    """One fault for each table that can take one: first its kind at random, then its cell."""
    by_table = defaultdict(lambda: defaultdict(list))
    for kind, cells in taking_part(audit).items():
        for number, others in cells.items():
            by_table[number.table.key][kind].append((number, others))
    copies = defaultdict(set)
    for held in audit.held:
        if held.kind == "repeat":
            for number in held.numbers:
                copies[number.table.key] |= {other.table.key for other in held.numbers}
    faults, changed = [], set()
    for key, kinds in rng.sample(list(by_table.items()), len(by_table)):
        kind = rng.choice(sorted(kinds))
        number, others = rng.choice(kinds[kind])
        # Two tables that repeat each other do not both get a changed number, so that each fault stands alone.
        if kind != "moved bold" and copies[key] & changed:
            continue
        if kind == "moved bold":
            other = rng.choice(others)
            faults.append(PlantedFault(kind, other, other.number.text, number))
        else:
            changed.add(key)
            text = number.number.text
            faults.append(
                PlantedFault(kind, number, text[1:] if kind == "lost sign" else rng.choice(_swaps(text)))
            )
    return faults


def plant_as_read(manuscript: Manuscript, faults: list[PlantedFault]) -> Manuscript:
    changed = {}
    for fault in faults:
        number = fault.number
        numeral = Numeral(fault.text, float(fault.text), number.number.step)
        changes = {"bracketed" if number.column.slot < 0 else "number": numeral}
        changed[id(number.printed)] = replace(number.printed, **({"bold": True} if fault.loser else changes))
        if fault.loser:
            changed[id(fault.loser.printed)] = replace(fault.loser.printed, bold=False)

    def planted(cell):
        return replace(cell, values=tuple(changed.get(id(value), value) for value in cell.values))

    tables = [replace(table, cells=tuple(map(planted, table.cells))) for table in manuscript.tables]
    return replace(manuscript, tables=tuple(tables))


def plant_in_latex(paper: Path, copy: Path, faults: list[PlantedFault]) -> dict[PlantedFault, str]:
    """Copy a folder's LaTeX and edit it. Returns the faults that could be made, each with its new cell.

    A fault is left out if its number is not spelt exactly once in its line, or its bold comes from a macro.
    """
    for file in paper.rglob("*.tex"):
        (copy / file.relative_to(paper)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy / file.relative_to(paper))
    made = {}
    for fault in faults:
        files, new_cell = {}, None
        for number in filter(None, (fault.loser, fault.number)):
            place = number.cell.place
            if not (copy / place.file).is_file():
                break
            if place.file not in files:
                files[place.file] = (copy / place.file).read_text("utf-8", "surrogateescape").split("\n")
            cells = files[place.file][place.line - 1].split("&")
            spelt = re.compile(rf"(?<![\d.]){re.escape(number.number.text.lstrip('+-'))}(?!\d)")
            holding = [index for index, cell in enumerate(cells) for _ in spelt.finditer(cell)]
            if (
                len(holding) != 1
                or (new := _edited(cells[holding[0]], spelt, number, fault)) == cells[holding[0]]
            ):
                break
            cells[holding[0]] = new_cell = new
            files[place.file][place.line - 1] = "&".join(cells)
        else:
            made[fault] = new_cell.partition("%")[0].strip()
            for file, lines in files.items():
                (copy / file).write_text("\n".join(lines), "utf-8", "surrogateescape")
    return made


def _edited(cell: str, spelt: re.Pattern, number: TableNumber, fault: PlantedFault) -> str:
    match = spelt.search(cell)
    before, after = cell[: match.start()], cell[match.end() :]
    if number is fault.loser:
        return _BOLD_COMMAND.sub("", cell) if len(number.cell.values) == 1 else cell
    if fault.loser:
        return f"{before}\\textbf{{{match[0]}}}{after}"
    if fault.kind == "lost sign":
        return re.sub(r"[-−]+(?=[^-−\d]*$)", "", before).replace("$$", "") + match[0] + after
    return before + fault.text.lstrip("+-") + after
