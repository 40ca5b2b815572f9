"""Formulas as a graph of scalar operations, which floats, intervals, SymPy and torch can each evaluate."""

import math
import operator
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

MAX_NODES = 200_000
_MATRIX_COST = 30  # a function of an n × n matrix takes about as long as this many times n³ operations

RATIONAL_OPERATIONS: dict[str, Callable[..., Fraction]] = {
    "add": operator.add,
    "mul": operator.mul,
    "div": operator.truediv,
    "neg": operator.neg,
    "abs": abs,
}


class UndecidableError(Exception):
    """The maths is valid, but cannot be tested. The message is the reason to give in the verdict."""


class Node(NamedTuple):
    """An operation on earlier nodes. `tag` is a constant's value, a whole exponent, or an input's number.

    Some operations are unusual. `copy` is its argument under a new identity.
    `branch(u, a, b)` is a where u > 0 and b where u < 0; where u = 0 it is defined only if a = b.
    `guard(a, b)` is a, wherever b is defined.
    `matrix` applies the function named by `tag` to a square of entries, and `entry` picks one from its result.
    """

    op: str
    args: tuple[int, ...]
    tag: Any


class Graph:
    """Nodes by number, each stored once. Nothing is cancelled: `log(x) - log(x)` is undefined at x = -1."""

    def __init__(self) -> None:
        self.nodes: list[Node] = []
        self._numbers: dict[Node, int] = {}
        self.zero, self.one = self.constant(0), self.constant(1)

    def constant(self, value: Fraction | int) -> int:
        return self.node("constant", tag=Fraction(value))

    def value(self, number: int) -> Fraction | None:
        return self.nodes[number].tag if self.nodes[number].op == "constant" else None

    def fresh(self, op: str, *args: int) -> int:
        return self.node(op, *args, tag=len(self.nodes))

    def node(self, op: str, *args: int, tag: Any = None) -> int:
        node = Node(op, tuple(sorted(args)) if op in ("add", "mul", "max") else args, tag)
        if node in self._numbers:
            return self._numbers[node]
        if args and (shorter := self._shortcut(op, node.args)) is not None:
            return shorter
        if len(self.nodes) >= MAX_NODES:
            raise UndecidableError(
                f"The maths takes over {MAX_NODES:,} scalar operations. Test it at smaller shapes."
            )
        self._numbers[node] = len(self.nodes)
        self.nodes.append(node)
        return self._numbers[node]

    def _shortcut(self, op: str, args: tuple[int, ...]) -> int | None:
        values = [value for arg in args if (value := self.value(arg)) is not None]
        if op in RATIONAL_OPERATIONS and len(values) == len(args) and not (op == "div" and values[1] == 0):
            folded = RATIONAL_OPERATIONS[op](*values)
            return self.constant(folded) if bits(folded) < 4000 else None
        if (op, args[:1]) in (("add", (self.zero,)), ("mul", (self.one,))):
            return args[1]
        if op in ("mul", "max") and args[0] == args[1]:
            return self.node("power", args[0], tag=2) if op == "mul" else args[0]
        if op == "pow" and (exponent := self.value(args[1])) is not None:
            if exponent.denominator == 1 and 0 < abs(exponent) < 10**6:
                whole = self.node("power", args[0], tag=abs(int(exponent)))
                return whole if exponent > 0 else self.node("div", self.one, whole)
            return self.node("sqrt", args[0]) if 2 * exponent == 1 else None
        return None

    def minus(self, a: int, b: int) -> int:
        return self.node("add", a, self.node("neg", b))


def bits(value: Fraction) -> int:
    return value.numerator.bit_length() + value.denominator.bit_length()


class Program:
    """The steps that lead from the nodes `inputs` to the nodes `outputs`."""

    def __init__(self, graph: Graph, inputs: Sequence[int], outputs: Sequence[int]) -> None:
        self.inputs, self.outputs = inputs, outputs
        given, needed = set(inputs), set(outputs)
        self.steps: list[tuple[int, Node, set[int]]] = []
        alive = self.width = len(needed)
        for number in range(max(outputs, default=-1), -1, -1):
            if number in needed and number not in given:
                node = graph.nodes[number]
                last_used = set(node.args) - needed
                needed |= last_used
                self.steps.append((number, node, last_used))
                alive += len(last_used) - 1
                self.width = max(self.width, alive)
        self.steps.reverse()

    @cached_property
    def cost(self) -> int:
        """The work of one run, in scalar operations."""
        sizes = [math.isqrt(len(node.args)) for _, node, _ in self.steps if node.op == "matrix"]
        return len(self.steps) + len(self.inputs) + 1 + sum(_MATRIX_COST * size**3 for size in sizes)

    def run(self, apply: Callable[..., Any], inputs: Iterable[Any]) -> list[Any]:
        """Evaluate each step as `apply(op, tag, *arguments)`. About `width` values are in memory at a time."""
        values = dict(zip(self.inputs, inputs, strict=True))
        for number, (op, args, tag), last_used in self.steps:
            values[number] = apply(op, tag, *[values[arg] for arg in args])
            for arg in last_used:
                del values[arg]
        return [values[number] for number in self.outputs]
