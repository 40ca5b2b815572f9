"""Forward differentiation of a graph into further nodes, which are undefined at kinks."""

from collections.abc import Sequence
from functools import partial

from claimtest.builtins.formulas.evaluation.graph import Graph, Program, UndecidableError


def jacobian(graph: Graph, outputs: Sequence[int], inputs: Sequence[int]) -> list[int]:
    """Return the node of each output's partial derivative by each input, an output's together."""
    slopes: dict[int, dict[int, int]] = {number: {number: graph.one} for number in inputs}
    for number, node, last_used in Program(graph, inputs, outputs).steps:
        if node.op == "matrix":
            raise UndecidableError(f"A formula with `{node.tag}` in it cannot be differentiated.")
        below = [slopes[arg] for arg in node.args]
        slopes[number] = {
            by: _chain(graph, number, *(each.get(by, graph.zero) for each in below))
            for by in sorted(set().union(*below))
        }
        for arg in last_used:
            del slopes[arg]
    # log(x) has no derivative at x = -1, although 1 / x has a value there.
    return [graph.node("guard", slopes[out].get(by, graph.zero), out) for out in outputs for by in inputs]


def _chain(graph: Graph, y: int, du: int, dv: int = 0) -> int:
    """Differentiate the node y = op(u, v), given the derivatives du and dv."""
    op, args, tag = graph.nodes[y]
    u, v, one, zero, node = args[0], args[-1], graph.one, graph.zero, graph.node
    add, div, neg = (partial(node, name) for name in ("add", "div", "neg"))

    def times(slope: int, factor: int) -> int:
        return zero if slope == zero else node("mul", slope, factor)

    match op:
        case "copy":
            return du
        case "add":
            return add(du, dv)
        case "neg":
            return neg(du)
        case "mul":
            return add(times(du, v), times(dv, u))
        case "div":
            return div(graph.minus(du, times(dv, y)), v)
        case "power" | "pow":
            v = graph.constant(tag) if op == "power" else v
            lowered = u if tag == 2 else node("pow", u, graph.minus(v, one))
            return add(times(du, node("mul", v, lowered)), times(dv, node("mul", y, node("log", u))))
        case "abs":
            return node("branch", u, du, neg(du))
        case "max":
            return node("branch", graph.minus(u, v), du, dv)
        case "sign":
            return div(zero, u)
        case "exp":
            return times(du, y)
        case "log":
            return div(du, u)
        case "sqrt":
            return div(du, add(y, y))
        case "sin":
            return times(du, node("cos", u))
        case "cos":
            return neg(times(du, node("sin", u)))
        case "arctan":
            return div(du, add(one, node("mul", u, u)))
    slope = div(du, node("sqrt", graph.minus(one, node("mul", u, u))))
    return {"arcsin": slope, "arccos": neg(slope)}[op]
