"""A point and the two sides there, as words and tables."""

import math
from typing import Any

import numpy as np

from claimtest.maths import precise
from claimtest.maths.comparing import Examined, Status
from claimtest.maths.finding import Finding
from claimtest.maths.precise import Missing, shown
from claimtest.maths.problem import Pair, Problem

MAX_ROWS = 24
_OUTCOMES = {Status.HOLDS: "holds", Status.FAILS: "fails", Status.UNDEFINED: "undefined"}


def variables_at(problem: Problem, examined: Examined) -> dict[str, str]:
    """Free entries keep every digit. Those of a constrained variable are cut to ten."""
    values = problem.entries_at(examined.point)
    texts = {node: _number(value, 10) for node, value in zip(problem.entries, values, strict=True)}
    for coordinate, x in zip(problem.coordinates, examined.point, strict=True):
        texts[coordinate.node] = coordinate.ends[x].source if x in coordinate.ends else _number(x, 17)
    return {name: _nested(nodes.tolist(), texts) for name, nodes in problem.variables.items()}


def _number(value: Any, digits: int) -> str:
    endless = 1 < getattr(value, "denominator", 1) <= 1000 and 10**10 % value.denominator
    return str(value) if endless else shown(value, digits)


def _nested(nodes: Any, texts: dict[int, str]) -> str:
    return (
        f"[{', '.join(_nested(each, texts) for each in nodes)}]" if isinstance(nodes, list) else texts[nodes]
    )


def place(problem: Problem, examined: Examined) -> str:
    listed = ", ".join(f"`{name} = {text}`" for name, text in variables_at(problem, examined).items())
    return listed and (f" at {listed}" if len(listed) <= 120 else " at the point shown")


def _digits(examined: Examined, row: int) -> int:
    """Enough digits to show that the sides differ."""
    left, right, gap = examined.values[row]
    if examined.statuses[row] != Status.FAILS or gap == 0:
        return 6
    shared = max(precise.magnitude(left), precise.magnitude(right)) - precise.magnitude(gap)
    return max(6, min(20, int(shared * math.log10(2)) + 3))


def failure(problem: Problem, witness: Examined) -> str:
    row = witness.statuses.index(Status.FAILS)
    pair, gap = problem.pairs[row], witness.values[row][2]
    left, right = (shown(side, _digits(witness, row)) for side in witness.values[row][:2])
    first, last = _sides(problem)
    sides = f"{first} is {left} and {last} is {right}"
    if left == right:
        size = shown(gap, 3).removeprefix("-")
        sides = f"both sides are {left}" if gap == 0 else f"the sides, near {left}, differ by {size}"
    entry = _entry(problem, pair, "`")
    return f"False{place(problem, witness)}: {f'in {entry}, ' if entry else ''}{sides}."


def _sides(problem: Problem) -> tuple[str, str]:
    return ("the derivative", "the formula") if problem.statement.wrt else ("the left side", "the right side")


def _entry(problem: Problem, pair: Pair, quote: str = "") -> str:
    left, relation, right = problem.statement.links[pair.link]
    link = (
        f"{quote}{left.source} {relation} {right.source}{quote}" if len(problem.statement.links) > 1 else ""
    )
    return f"{link} {f'entry {list(pair.entry)}' if pair.entry else ''}".strip()


def add_point(finding: Finding, problem: Problem, examined: Examined, name: str, caption: str) -> None:
    """Add one table of the variables, and one of the sides."""
    if variables := variables_at(problem, examined):
        finding.table(name, f"{caption}.", ["variable", "value"], [list(item) for item in variables.items()])
    failing_first = np.argsort([status != Status.FAILS for status in examined.statuses], kind="stable")
    rows = sorted(failing_first[:MAX_ROWS].tolist())
    left, right = ([shown(examined.values[i][side], _digits(examined, i)) for i in rows] for side in (0, 1))
    columns, about = {"left": left, "right": right}, "Both sides there, in high precision."
    if problem.statement.wrt:
        from claimtest.maths.slopes import slopes

        columns = {"formula": right, "derivative": left}
        for method, values in slopes(problem, examined.point, rows).items():
            columns[method] = [
                f"{x + 0:.6g}" if math.isfinite(x) and not isinstance(examined.values[i][0], Missing) else "–"
                for i, x in zip(rows, values, strict=True)
            ]
        about = (
            "The formula and the derivative there, in high precision; then the derivative by torch's autograd "
            "and central differences, both in float64, and by SymPy."
        )
    columns = {
        "entry": [_entry(problem, problem.pairs[i]) or "value" for i in rows],
        **columns,
        "outcome": [_OUTCOMES.get(examined.statuses[i], "unresolved") for i in rows],
    }
    cut = f" {len(rows)} of {len(problem.pairs)} entries are shown." * (len(rows) < len(problem.pairs))
    finding.table(
        f"{name}-sides", about + cut, list(columns), [list(r) for r in zip(*columns.values(), strict=True)]
    )
