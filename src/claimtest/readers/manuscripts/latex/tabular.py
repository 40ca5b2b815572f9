"""One tabular as a raw grid."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from claimtest.readers.manuscripts.grid import GridCell, RawGrid
from claimtest.readers.manuscripts.latex.columns import (
    ColumnFormat,
    ColumnTypes,
    UnsureTabularError,
    read_columns,
)
from claimtest.readers.manuscripts.latex.limits import MAX_COLUMNS
from claimtest.readers.manuscripts.latex.rows import TabularRow, split_rows
from claimtest.readers.manuscripts.latex.styles import TextStyle, colour_name
from claimtest.readers.manuscripts.latex.tokens import Token, spelling
from claimtest.readers.manuscripts.latex.tree import GROUP, UNCLOSED, descendants, environment
from claimtest.readers.manuscripts.latex.typesetting import TABULARS, Typesetter
from claimtest.readers.manuscripts.model import HorizontalRule, TextRun
from claimtest.readers.manuscripts.text import plain_text

# These move cells, or make rows, in ways that we do not follow.
_NOT_FOLLOWED = {r"\Block", r"\SetCell", r"\multispan", r"\omit", r"\span", r"\foreach", r"\DTLforeach"}
_NOT_FOLLOWED |= {r"\csvreader", r"\CodeBefore", r"\RowStyle", r"\loop", r"\forloop"}
_PART_OF_A_NUMBER = re.compile(r"[-+0-9.,()eE ]|\\pm")


@dataclass
class _PlacedCell:
    cell: GridCell
    # The rows that `\multirow` asks for: downwards, or upwards if negative.
    rows_wanted: int
    is_multicolumn: bool


def read_tabular(tabular: Token, types: ColumnTypes, typesetter: Typesetter) -> RawGrid:
    """The grid, without number or caption. Raises UnsureTabularError."""
    _check_whole(tabular)
    columns = read_columns(tabular.children[0].children, types, typesetter.meter)
    style = TextStyle(math=environment(tabular) == "array")
    height = 1 + sum(node.text == r"\@@newrow" for node in tabular.children)
    typesetter.meter.add("table cells", height * max(1, len(columns)), tabular.place)
    rows = split_rows(tabular.children[1:])
    placed: list[_PlacedCell] = []
    for index, row in enumerate(rows):
        placed += _joined(
            list(_row_cells(row, index, columns, types, typesetter, style)), columns, typesetter
        )
    rules = [
        HorizontalRule(index, max(0, extent[0]), min(extent[1], len(columns) - 1))
        for index, row in enumerate(rows)
        for extent in dict.fromkeys(rule or (0, len(columns) - 1) for rule in row.rules[:MAX_COLUMNS])
    ]
    vertical = [index for index, column in enumerate(columns) if column.rule_on_left]
    vertical += [len(columns)] if columns and columns[-1].rule_on_right else []
    gaps = tuple(index for index, row in enumerate(rows) if row.has_gap)
    cells = _with_row_spans(_stacked(placed, rules), len(rows))
    return RawGrid("", "", tabular.place, cells, tuple(rules), tuple(vertical), gaps=gaps)


def _check_whole(tabular: Token) -> None:
    if not tabular.children or tabular.children[-1].text == UNCLOSED:
        raise UnsureTabularError("a brace or an environment in it is never closed")
    for node in descendants(tabular.children):
        if node.text == r"\@@missing":
            raise UnsureTabularError(missing_cause(node))
        if node.text in _NOT_FOLLOWED:
            raise UnsureTabularError(f"it uses `{node.text}`, which is not followed")


def missing_cause(missing: Token) -> str:
    return spelling(missing.children[0].children).replace(r"\_", "_")


def _own_commands(nodes: Sequence[Token]) -> dict[str, Token]:
    """The commands with arguments in a cell, at any depth, but not those of a tabular within it."""
    found: dict[str, Token] = {}
    for node in nodes:
        if node.children and environment(node) not in TABULARS:
            found |= {**_own_commands(node.children), node.text: node}
    return found


def _count(command: Token) -> int:
    text = spelling(command.children[0].children).strip("{}")
    if not re.fullmatch(r"[-+]?[0-9]{1,4}(\.[0-9]*)?", text):
        raise UnsureTabularError(f"a cell in it spans `{text[:40]}` rows or columns, which is no number")
    return round(float(text))


def _row_cells(
    row: TabularRow,
    index: int,
    columns: list[ColumnFormat],
    types: ColumnTypes,
    typesetter: Typesetter,
    style: TextStyle,
) -> Iterator[_PlacedCell]:
    at = 0
    has_digits = any(node.text.isdigit() for nodes in row.cells for node in nodes)
    row_font: tuple[Token, ...] = ()
    for nodes in row.cells:
        commands = _own_commands(nodes)
        if r"\@@caption" in commands:
            return
        multicolumn, multirow = commands.get(r"\@@multicolumn"), commands.get(r"\@@multirow")
        span = max(1, _count(multicolumn)) if multicolumn else 1
        if at + span > len(columns):
            if not plain_text(typesetter.runs(nodes, style)):
                at += span
                continue
            if at >= len(columns):
                raise UnsureTabularError(f"line {nodes[0].place.line} has more cells than there are columns")
            span = len(columns) - at
        column = columns[at]
        if multicolumn and (own := read_columns(multicolumn.children[1].children, types, typesetter.meter)):
            column = own[0]
        if shade := commands.get(r"\@@rowshade"):
            style = style._replace(shade=colour_name(shade))
        if font := commands.get(r"\@@rowfont"):
            row_font = font.children[0].children
        shade = commands.get(r"\@@cellshade")
        own_style = style._replace(shade=colour_name(shade)) if shade else style
        if nodes and not column.is_hidden:
            runs = typesetter.runs([*row_font, *_in_column(nodes, column)], own_style)
            citation = commands.get(r"\@@citation")
            if citation and (index == 0 or at == 0 or has_digits) and plain_text(runs)[:1] in ("", "("):
                # A method that is named only by its citation goes by the citation's key.
                runs = (own_style.run(spelling(citation.children[0].children) + " "), *runs)
            if plain_text(runs):
                cell = GridCell(index, at, runs, nodes[0].place, 1, span)
                yield _PlacedCell(cell, _count(multirow) if multirow else 1, multicolumn is not None)
        at += span


def _in_column(nodes: list[Token], column: ColumnFormat) -> list[Token]:
    """A cell's nodes with what its column does to them."""
    nodes = list(nodes)
    while nodes and nodes[-1].text in (" ", r"\par"):
        nodes.pop()
    if column.replaced:
        typed, printed = column.replaced
        nodes = [new for node in nodes for new in (printed[:3] if node.text == typed else (node,))]
    if column.number_options is not None:
        start = next((i for i, node in enumerate(nodes) if node.text in list("-+.0123456789")), len(nodes))
        end = start
        while end < len(nodes) and _PART_OF_A_NUMBER.fullmatch(nodes[end].text):
            end += 1
        if start < end and "$" not in (node.text for node in nodes[:start]):
            place = nodes[start].place
            arguments = (
                Token(GROUP, place, column.number_options),
                Token(GROUP, place, tuple(nodes[start:end])),
            )
            nodes[start:end] = [Token(r"\@@number", place, arguments)]
    return [*column.before, *nodes, *column.after]


def _joined(row: list[_PlacedCell], columns: list[ColumnFormat], typesetter: Typesetter) -> list[_PlacedCell]:
    r"""Make one cell of two that have a sign between their columns, as in `r@{.}l` and `r@{$\pm$}l`."""
    joined: list[_PlacedCell] = []
    for placed in row:
        cell, left = placed.cell, joined[-1] if joined else None
        separator = columns[cell.column].separator
        between = Typesetter(typesetter.meter).runs(separator, TextStyle()) if separator else ()
        if (
            left
            and not left.is_multicolumn
            and left.cell.column + left.cell.column_span == cell.column
            and re.fullmatch(r"[^\w\\|]{1,3}", plain_text(between))
        ):
            runs = (*left.cell.runs, *between, *cell.runs)
            left.cell = replace(left.cell, runs=runs, column_span=left.cell.column_span + cell.column_span)
        else:
            joined.append(placed)
    return joined


def _stacked(placed: list[_PlacedCell], rules: list[HorizontalRule]) -> list[_PlacedCell]:
    r"""Make one label of a `\multirow` and another in the next row, which are printed as its two lines."""
    ruled = {(rule.row, column) for rule in rules for column in range(rule.first, rule.last + 1)}
    kept: dict[tuple[int, int], _PlacedCell] = {}
    for each in placed:
        row, column = each.cell.row, each.cell.column
        above = kept.get((row - 1, column))
        if above and min(above.rows_wanted, each.rows_wanted) > 2 and (row, column) not in ruled:
            above.cell = replace(above.cell, runs=(*above.cell.runs, TextRun("\n"), *each.cell.runs))
        else:
            kept[row, column] = each
    return list(kept.values())


def _with_row_spans(placed: list[_PlacedCell], height: int) -> tuple[GridCell, ...]:
    r"""Let each `\multirow` cover the rows that it asks for, as far as they are empty."""
    taken = {(p.cell.row, p.cell.column + i) for p in placed for i in range(p.cell.column_span)}
    cells = []
    for each in placed:
        cell, step = each.cell, 1 if each.rows_wanted > 0 else -1
        last = cell.row
        for row in range(cell.row + step, cell.row + each.rows_wanted, step):
            positions = {(row, cell.column + i) for i in range(cell.column_span)}
            if not 0 <= row < height or positions & taken:
                break
            taken |= positions
            last = row
        cells.append(replace(cell, row=min(cell.row, last), row_span=abs(last - cell.row) + 1))
    return tuple(cells)
