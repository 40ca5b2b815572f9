r"""Read the specification of a tabular's columns, such as `l|*{3}{>{\bfseries}c}`."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from claimtest.readers.manuscripts.latex.limits import MAX_COLUMNS, MAX_NESTING, WorkMeter
from claimtest.readers.manuscripts.latex.macros import substitute
from claimtest.readers.manuscripts.latex.tokens import Token, spelling
from claimtest.readers.manuscripts.latex.tree import GROUP

# The column types that the authors defined: the number of their arguments, and what they stand for.
ColumnTypes = Mapping[str, tuple[int, tuple[Token, ...]]]


class UnsureTabularError(Exception):
    """A tabular cannot be read with confidence. The message is the cause, as a clause."""


@dataclass
class ColumnFormat:
    before: list[Token] = field(default_factory=list)
    after: list[Token] = field(default_factory=list)
    # What is printed between this column and the one on its left, as in `r@{.}l`.
    separator: list[Token] = field(default_factory=list)
    rule_on_left: bool = False
    rule_on_right: bool = False
    # The options of an `S` column, which is None for any other.
    number_options: tuple[Token, ...] | None = None
    # dcolumn's `D{,}{.}{2}` prints a point for the comma that was typed.
    replaced: tuple[str, tuple[Token, ...]] | None = None

    @property
    def is_hidden(self) -> bool:
        return any(node.text in (r"\setbox", r"\lrbox", r"\begin{lrbox}") for node in self.before)


def read_columns(specification: Sequence[Token], types: ColumnTypes, meter: WorkMeter) -> list[ColumnFormat]:
    waiting = _letters(specification)
    columns: list[ColumnFormat] = []
    column = ColumnFormat()
    substitutions = 0

    def argument() -> tuple[Token, ...]:
        node = waiting.pop() if waiting else None
        return () if node is None else node.children if node.text == GROUP else (node,)

    while waiting:
        node = waiting.pop()
        meter.add("reading steps", 10, node.place)
        if node.text in types:
            substitutions += 1
            if substitutions > MAX_NESTING:
                raise UnsureTabularError("one of its column types is defined by itself")
            count, body = types[node.text]
            waiting += _letters(substitute(body, [argument() for _ in range(count)], node.place, meter))
        elif node.text == "*":
            times, repeated = spelling(argument()), _letters(argument())
            if not (times.isascii() and times.isdigit() and len(times) < 4):
                raise UnsureTabularError("its number of columns is computed, or too large")
            meter.add("tokens after macro expansion", int(times) * len(repeated), node.place)
            waiting += repeated * int(times)
        elif node.text == GROUP:
            waiting += _letters(node.children)
        elif node.text == ">":
            column.before[:0] = argument()
        elif node.text == "<":
            (columns[-1] if columns else column).after += argument()
        elif node.text in ("@", "!"):
            column.separator += argument()
        elif node.text in ("|", ":", ";"):
            column.rule_on_left = True
            _skip_arguments(waiting)
        elif node.is_command:
            raise UnsureTabularError(f"its columns are given by `{node.text}`, which is not defined")
        elif len(columns) == MAX_COLUMNS:
            raise UnsureTabularError(f"it has more than the limit of {MAX_COLUMNS} columns")
        else:
            if node.text == "D":
                column.replaced = spelling(argument()), argument()
                column.before.append(Token(r"\@@math", node.place))
            options = _skip_arguments(waiting)
            column.number_options = options if node.text == "S" else None
            columns.append(column)
            column, substitutions = ColumnFormat(), 0
    if columns:
        columns[-1].rule_on_right = column.rule_on_left
    return columns


def _letters(nodes: Sequence[Token]) -> list[Token]:
    """The nodes in reverse, with words split into letters and without spaces."""
    letters: list[Token] = []
    for node in nodes:
        if node.text.isalpha():
            letters += [Token(letter, node.place) for letter in node.text]
        elif node.text not in (" ", r"\par"):
            letters.append(node)
    return letters[::-1]


def _skip_arguments(waiting: list[Token]) -> tuple[Token, ...]:
    """Remove the widths and options after a column's letter, and return those that were in brackets."""
    options: list[Token] = []
    while waiting and waiting[-1].text in (GROUP, "["):
        if waiting.pop().text == "[":
            while waiting and (node := waiting.pop()).text != "]":
                options.append(node)
    return tuple(options)
