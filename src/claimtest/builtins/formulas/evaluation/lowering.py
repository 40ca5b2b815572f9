"""Turn a formula on vectors and matrices into arrays of the graph's scalar nodes."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction
from functools import cache, partial, reduce
from itertools import combinations
from typing import Any

import numpy as np

from claimtest.builtins.formulas.evaluation.graph import Graph, UndecidableError
from claimtest.builtins.formulas.language.shapes import ENTRYWISE, MAX_INVERSE, reduction
from claimtest.builtins.formulas.language.syntax import Tree, parse

Nodes = np.ndarray

_OPERATORS = {"+": "add", "*": "mul", "·": "mul", "×": "mul", "⊙": "mul", "/": "div", "**": "pow", "^": "pow"}
# Functions that are no operation of the graph, as formulas in `x`.
_DEFINED = {
    "log2": "log(x) / log(2)",
    "log10": "log(x) / log(10)",
    "tan": "sin(x) / cos(x)",
    "sigmoid": "1 / (1 + exp(-x))",
    "tanh": "1 - 2 / (1 + exp(2 * x))",
    "sinh": "(exp(x) - exp(-x)) / 2",
    "cosh": "(exp(x) + exp(-x)) / 2",
}


class Lowering:
    """Turns trees into nodes of `graph`. `names` holds the nodes of each variable and definition."""

    def __init__(self, graph: Graph, **names: Nodes) -> None:
        self.graph = graph
        self.names = {"pi": np.array(graph.node("pi")), **names}
        self.meanings: dict[Tree, str] = {}  # parts to replace, each by a formula in its operands `x` and `y`
        self.symmetric: list[tuple[str, Nodes]] = []  # the matrices that must be, each with its source

    def __call__(self, tree: Tree) -> Nodes:
        values = [self(child) for child in tree.children]
        if tree in self.meanings:
            operands = Lowering(self.graph, **dict(zip("xy", values, strict=False)))
            result = operands(parse(self.meanings[tree]))
            self.symmetric += [(tree.children[0].source, matrix) for _, matrix in operands.symmetric]
            return result
        match tree.kind:
            case "number":
                return np.array(self.graph.constant(Fraction(tree.source)))
            case "name":
                return self.names[tree.name]
            case "call":
                return np.asarray(self._call(tree, *values))
            case "list":
                return np.stack(values)
            case "index":
                return np.asarray(values[0][tree.index])
            case "T":
                return values[0].T
            case "neg":
                return self.each("neg", *values)
            case "-":
                return self.minus(*values)
            case "@":
                return self.matmul(*values)
        return self.each(_OPERATORS[tree.kind], *values)

    def each(self, op: str, *values: Any) -> Nodes:
        """Apply a scalar operation entry by entry, with broadcasting."""
        operands = (np.asarray(value).astype(object) for value in values)
        return np.asarray(np.frompyfunc(partial(self.graph.node, op), len(values), 1)(*operands), dtype=int)

    def minus(self, a: Any, b: Any) -> Nodes:
        return self.each("add", a, self.each("neg", b))

    def fold(self, op: str, a: Nodes, axis: int | None = None, keepdims: bool = False) -> Nodes:
        slices = a.reshape(-1) if axis is None else np.moveaxis(a, axis, 0)
        folded = np.asarray(reduce(partial(self.each, op), slices))
        if not keepdims:
            return folded
        return folded.reshape((1,) * a.ndim) if axis is None else np.expand_dims(folded, axis)

    def length(self, a: Nodes, axis: int | None = None, keepdims: bool = False) -> Nodes:
        return self.each("sqrt", self.fold("add", self.each("mul", a, a), axis, keepdims))

    def matmul(self, a: Nodes, b: Nodes) -> Nodes:
        if b.ndim == 1:
            return self.fold("add", self.each("mul", a, b), -1)
        return self.fold("add", self.each("mul", a[..., None], b if a.ndim == 1 else b[..., None, :, :]), -2)

    def diagonal(self, entries: Any) -> Nodes:
        return np.where(np.eye(len(entries), dtype=bool), entries, self.graph.zero)

    def symmetric_part(self, a: Nodes, source: str) -> Nodes:
        """Return `a`, which is to be tested for symmetry, with its two triangles averaged."""
        self.symmetric.append((source, a))
        averaged = self.each("div", self.each("add", a, a.T), self.graph.constant(2))
        return np.where(a == a.T, a, averaged)

    def principal_minors(self, a: Nodes) -> dict[tuple[int, ...], int]:
        """The determinant of each choice of rows, with the same columns, the smallest choices first."""
        minor, rows = _minors(self.graph, a), range(len(a))
        return {chosen: minor(chosen, chosen) for size in rows for chosen in combinations(rows, size + 1)}

    def _call(self, call: Tree, a: Nodes, *others: Nodes) -> Any:
        name, each = call.name, self.each
        if name in _DEFINED:
            return Lowering(self.graph, x=a)(parse(_DEFINED[name]))
        if name in ENTRYWISE:
            return each(name, a)
        axis, keepdims, order = reduction(call)
        total = partial(self.fold, "add", axis=axis, keepdims=keepdims)
        match name:
            case "max" | "maximum":
                return (
                    reduce(partial(each, "max"), others, a) if others else self.fold("max", a, axis, keepdims)
                )
            case "min" | "minimum":
                negated = (each("neg", value) for value in (a, *others))
                return each("neg", self._call(replace(call, name="max"), *negated))
            case "entrywise":
                return a
            case "expm" | "sqrtm" | "logm":
                _require_small(a)
                a = a if name == "expm" else self.symmetric_part(a, call.children[0].source)
                whole = self.graph.node("matrix", *a.ravel().tolist(), tag=name)
                return np.reshape([self.graph.node("entry", whole, tag=i) for i in range(a.size)], a.shape)
            case "sum":
                return total(a)
            case "mean":
                return each("div", total(a), self.graph.constant(a.size if axis is None else a.shape[axis]))
            case "prod":
                return self.fold("mul", a, axis, keepdims)
            case "logsumexp":
                return each("log", total(each("exp", a)))
            case "softmax":
                return each("div", each("exp", a), total(each("exp", a), keepdims=True))
            case "norm" if order in ("1", "inf"):
                return self.fold("add" if order == "1" else "max", each("abs", a), axis, keepdims)
            case "norm":
                return self.length(a, axis, keepdims)
            case "eye":
                return self.diagonal([self.graph.one] * int(call.children[0].source))
            case "outer":
                return each("mul", a[:, None], others[0])
            case "diag":
                return self.diagonal(a) if a.ndim == 1 else np.diagonal(a)
            case "trace":
                return total(np.diagonal(a))
        return self._linear_algebra(name, a, *others)

    def _linear_algebra(self, name: str, a: Nodes, *others: Nodes) -> Any:
        """Determinants and inverses by cofactors, which need no pivot and so are valid at every point."""
        minor, everything = _minors(self.graph, a), tuple(range(len(a)))
        determinant = minor(everything, everything)
        if "det" in name:
            return determinant if name == "det" else self.each("log", determinant)
        without = [everything[:i] + everything[i + 1 :] for i in everything]
        adjugate = np.array([[minor(rows, columns) for rows in without] for columns in without])
        adjugate = np.where(np.indices(a.shape).sum(0) % 2, self.each("neg", adjugate), adjugate)
        return self.each("div", self.matmul(adjugate, others[0]) if others else adjugate, determinant)


def _require_small(a: Nodes) -> None:
    """Validation refuses a large matrix in what the user typed, but not in the parts under `meanings`."""
    if len(a) > MAX_INVERSE:
        raise UndecidableError(f"Operations on whole matrices are limited to {MAX_INVERSE} × {MAX_INVERSE}.")


def _minors(graph: Graph, a: Nodes) -> Callable[[tuple[int, ...], tuple[int, ...]], int]:
    _require_small(a)
    matrix = a.tolist()

    @cache
    def minor(rows: tuple[int, ...], columns: tuple[int, ...]) -> int:
        total = graph.zero if rows else graph.one
        for k, column in enumerate(columns):
            term = graph.node("mul", matrix[rows[0]][column], minor(rows[1:], columns[:k] + columns[k + 1 :]))
            total = graph.minus(total, term) if k % 2 else graph.node("add", total, term)
        return total

    return minor
