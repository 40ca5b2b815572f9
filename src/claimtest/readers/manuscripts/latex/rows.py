"""Split the body of a tabular into rows and cells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from claimtest.readers.manuscripts.latex.tokens import Token, spelling
from claimtest.readers.manuscripts.latex.tree import descendants

_BLANK = (" ", r"\par")
_LONGTABLE_PARTS = (r"\endfirsthead", r"\endhead", r"\endfoot", r"\endlastfoot")


@dataclass(slots=True)
class TabularRow:
    cells: list[list[Token]] = field(default_factory=lambda: [[]])
    # The rules above the row, each as its first and last column; None for one across all of them.
    rules: list[tuple[int, int] | None] = field(default_factory=list)
    has_gap: bool = False


def split_rows(body: Sequence[Token]) -> list[TabularRow]:
    """The rows as they are printed. A longtable has its first head and its last foot, once each."""
    parts: dict[str, list[TabularRow]] = {}
    rows = [TabularRow()]
    for node in body:
        row = rows[-1]
        if node.text == "&":
            row.cells.append([])
        elif node.text == r"\@@newrow":
            rows.append(TabularRow())
        elif node.text == r"\kill":
            row.cells = [[]]
        elif node.text in _LONGTABLE_PARTS:
            parts[node.text], rows = rows, [TabularRow()]
        elif node.text == r"\@@rule":
            row.rules += _extent(node)
        elif node.text == r"\@@gap":
            row.has_gap = True
        elif node.text == r"\@@noalign":
            # Such as a rule of the authors' own making. Text between rows belongs to no cell.
            if any(other.text in (r"\@@rule", r"\@@hrule") for other in descendants(node.children)):
                row.rules.append(None)
        elif node.text not in _BLANK or row.cells[-1]:
            row.cells[-1].append(node)
    head = parts.get(r"\endfirsthead", parts.get(r"\endhead", []))
    return [*head, *rows, *parts.get(r"\endlastfoot", parts.get(r"\endfoot", []))]


def _extent(rule: Token) -> Iterator[tuple[int, int] | None]:
    columns = spelling(rule.children[0].children).replace(" ", "")
    if not columns:
        yield None
    elif extent := re.fullmatch(r"([0-9]{1,3})-([0-9]{1,3})", columns):
        yield int(extent[1]) - 1, int(extent[2]) - 1
