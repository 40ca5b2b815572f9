"""The `with` of a `derivative`, `identity` or `inequality`, as a checked statement."""

from collections.abc import Callable
from dataclasses import dataclass
from graphlib import CycleError, TopologicalSorter
from math import prod
from typing import Any

from claimtest.builtins.formulas.claims.reader import MAX_NAMES, ArgumentReader
from claimtest.builtins.formulas.claims.variables import Variable, read_variables
from claimtest.builtins.formulas.language.characters import canonical
from claimtest.builtins.formulas.language.shapes import MAX_ENTRIES, MAX_INVERSE, Shape, described, is_square
from claimtest.builtins.formulas.language.syntax import (
    GREATER,
    SEMIDEFINITE,
    Tree,
    parse,
    parse_chain,
    quoted,
)
from claimtest.errors import choose

KEYS = {"derivative": ("of", "wrt", "equals"), "identity": ("left", "right"), "inequality": ("holds",)}


@dataclass(frozen=True)
class Statement:
    """Comparisons (left, relation, right) over variables. With `wrt`, the left side is differentiated."""

    variables: dict[str, Variable]
    lets: dict[str, Tree]
    links: list[tuple[Tree, str, Tree]]
    shapes: dict[Tree, Shape]  # of every part of every formula
    wrt: str = ""

    def difference(self, link: int, spell: Callable[[Tree], str] = lambda tree: tree.source) -> str:
        """Spell out the greater side of a comparison of matrices minus the smaller."""
        left, relation, right = self.links[link]
        big, small = (left, right) if relation in GREATER else (right, left)
        if small.source == "0":
            return spell(big)
        size = max(self.shapes[left] + self.shapes[right])
        first = spell(big) if self.shapes[big] else f"{big.bracketed(spell(big))} * eye({size})"
        second = small.bracketed(spell(small))
        return f"{first} - {second}" if self.shapes[small] else f"{first} - {second} * eye({size})"

    def __str__(self) -> str:
        if self.wrt:
            of, _, equals = self.links[0]
            top = of.source if of.kind == "name" else f"({of.source})"
            return f"∂{top}/∂{self.wrt} = {equals.source}"
        return " and ".join(f"{left.source} {sign} {right.source}" for left, sign, right in self.links)


def read_statement(reader: ArgumentReader, check: str, arguments: dict[str, Any]) -> Statement:
    """Read `arguments`; the result means something only if the reader has no faults afterwards."""
    reader.keys(arguments, (), KEYS[check], ("vars", "let", "at"))
    variables = read_variables(reader, arguments)
    lets = _lets(reader, arguments)
    if check == "inequality":
        links = _comparisons(reader, arguments) if "holds" in arguments else []
        return Statement(variables, lets, links, reader.shapes.found)

    first, last = KEYS[check][0], KEYS[check][-1]
    (left, left_shape), (right, right_shape) = (reader.formula(arguments, key) for key in (first, last))
    wrt = ""
    if check == "derivative":
        wrt = _wrt(reader, arguments, variables, lets)
        left_shape = left_shape + variables[wrt].shape if left_shape is not None and wrt else None
    if left_shape is not None and right_shape is not None:
        shapes = (left_shape, right_shape)
        if message := _derivative_misfit(*shapes, right) if wrt else _misfit(*shapes, left, right):
            reader.fault((last,), message)
    return Statement(variables, lets, [(left, "=", right)], reader.shapes.found, wrt)


def _lets(reader: ArgumentReader, arguments: dict[str, Any]) -> dict[str, Tree]:
    """Read the definitions, and return them so that each comes after those it uses."""
    declared = reader.declare(arguments, "let", "{r: y - X @ w}")
    paths = {name: path for name, path, _ in declared}
    trees = {name: tree for name, path, text in declared if (tree := reader.parsed(text, path, parse))}
    uses = {name: [used for used in tree.names() if used in trees] for name, tree in trees.items()}
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as error:
        cycle = error.args[1][::-1]
        reader.fault(paths[cycle[0]], f"`{cycle[0]}` is defined by itself: {' → '.join(cycle)}")
        order = list(trees)
    for name in order:
        if (shape := reader.shape(trees[name], paths[name])) is not None:
            reader.shapes.names[name] = shape
    return {name: trees[name] for name in order}


def _wrt(
    reader: ArgumentReader, given: dict[str, Any], variables: dict[str, Variable], lets: dict[str, Tree]
) -> str:
    name = canonical(str(given.get("wrt") or "")[:200])
    if name in variables and variables[name].kind != "integer":
        return name
    if name in variables:
        reader.fault(("wrt",), f"`{name}` is an integer, so nothing has a derivative with respect to it")
    elif "wrt" in given and (name in lets or name not in reader.declared):
        reader.fault(
            ("wrt",),
            f"`wrt` must name one of `vars`, and {quoted(name)} is not among them{choose(name, variables)}",
        )
    return ""


def _comparisons(reader: ArgumentReader, arguments: dict[str, Any]) -> list[tuple[Tree, str, Tree]]:
    given = arguments["holds"]
    several = isinstance(given, list)
    if several and not 0 < len(given) <= MAX_NAMES:
        reader.fault(("holds",), f"`holds` is one comparison, or a list of 1 to {MAX_NAMES}")
        return []
    links = []
    for number, text in enumerate(given if several else [given]):
        path = ("holds", number) if several else ("holds",)
        for left, relation, right in reader.parsed(text, path, parse_chain) or []:
            links.append((left, relation, right))
            one, other = reader.shape(left, path), reader.shape(right, path)
            if relation in SEMIDEFINITE.values() and one is not None and other is not None:
                if message := _order_misfit(one, other, left, right):
                    reader.fault(path, message)
            elif one and other and (message := _misfit(one, other, left, right)):
                reader.fault(path, message)
    return links


def _order_misfit(left: Shape, right: Shape, *trees: Tree) -> str:
    if not is_square(left or right):
        return f"the semidefinite order needs square matrices, not {described(left or right)}"
    if (left or right)[0] > MAX_INVERSE:
        return f"the semidefinite order is limited to {MAX_INVERSE} × {MAX_INVERSE} matrices"
    return _misfit(left, right, *trees)


def _comparable(left: Shape, right: Shape, *trees: Any) -> bool:
    """A scalar is compared with every entry of a vector. With a matrix only 0 is: 1 could mean `eye`."""
    zero = any(tree.kind == "number" and float(tree.source) == 0 for tree in trees)
    left_axes, right_axes = ([size for size in shape if size > 1] for shape in (left, right))
    return left_axes == right_axes if left and right else zero or len(left_axes + right_axes) <= 1


def _advice(left: Shape, right: Shape) -> str:
    if left == right[::-1]:
        return "; one is shaped like the transpose of the other"
    return "" if left and right else "; for a multiple of the identity write `eye(n)`"


def _misfit(left: Shape, right: Shape, *trees: Any) -> str:
    if _comparable(left, right, *trees) and (left == right or len(left) != len(right)):
        return ""
    return f"the left side has {described(left)} and the right side {described(right)}{_advice(left, right)}"


def _derivative_misfit(derivative: Shape, claimed: Shape, equals: Tree) -> str:
    if prod(derivative) > MAX_ENTRIES:
        return f"the derivative has {prod(derivative):,} entries; the limit is {MAX_ENTRIES:,}"
    if _comparable(derivative, claimed, equals) and prod(claimed) <= prod(derivative):
        return ""
    return (
        f"the derivative has {described(derivative)} (that of `of`, then that of `wrt`), but `equals` has "
        f"{described(claimed)}{_advice(derivative, claimed) if derivative else ''}"
    )
