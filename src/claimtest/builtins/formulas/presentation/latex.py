"""Trees and variables as LaTeX, so that a reader can compare what was parsed with the paper."""

import re

from claimtest.builtins.formulas.claims.statement import Statement
from claimtest.builtins.formulas.claims.variables import Variable
from claimtest.builtins.formulas.language.characters import GREEK
from claimtest.builtins.formulas.language.shapes import reduction
from claimtest.builtins.formulas.language.syntax import Tree

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_RELATIONS = {"<=": r"\leq", ">=": r"\geq", "<": r"\lt", ">": r"\gt", "=": "="}
# The MathML converter puts no space around these.
_RELATIONS |= {"⪯": r"\; \preceq \;", "⪰": r"\; \succeq \;", "≺": r"\; \prec \;", "≻": r"\; \succ \;"}
_FENCES = {"sqrt": r"\sqrt{%s}", "abs": r"\left| %s \right|", "norm": r"\left\| %s \right\|"}
_KINDS = {
    "spd": "symmetric positive definite",
    "simplex": "on the simplex",
    "unit": "of unit length",
    "integer": "",
}


def typeset(statement: Statement) -> list[dict[str, str]]:
    lines = [("variable", _variable(name, variable)) for name, variable in statement.variables.items()]
    lines += [("definition", f"{_name(name)} = {latex(tree)}") for name, tree in statement.lets.items()]
    for left, relation, right in statement.links:
        text = latex(left)
        if statement.wrt:
            top, after = (text, "") if left.kind == "name" else ("", _operand(left, _ATOM))
            text = rf"\frac{{\partial {top}}}{{\partial {_name(statement.wrt)}}} {after}"
        lines.append(("statement", f"{text} {_RELATIONS[relation]} {latex(right)}"))
    return [{"label": label, "latex": text} for label, text in lines]


def latex(tree: Tree) -> str:
    return _set(tree)[0]


def _operand(tree: Tree, needed: int) -> str:
    text, binding = _set(tree)
    return text if binding >= needed else rf"\left( {text} \right)"


def _set(tree: Tree) -> tuple[str, int]:
    """Return the LaTeX, and how tightly it binds."""
    if not tree.children:
        return (_name(tree.name), _ATOM) if tree.kind == "name" else _number(tree.source)
    first, last = tree.children[0], tree.children[-1]
    match tree.kind:
        case "call":
            return _call(tree)
        case "list":
            rows = [child.children if child.kind == "list" else (child,) for child in tree.children]
            body = r" \\ ".join(" & ".join(map(latex, row)) for row in rows)
            return rf"\begin{{bmatrix}} {body} \end{{bmatrix}}", _ATOM
        case "index":
            inside = tree.source[tree.source.rindex("[") :].replace("None", r"\mathrm{None}")
            return _operand(first, _ATOM) + inside, _ATOM
        case "T":
            return rf"{{{_operand(first, _ATOM)}}}^{{\top}}", _POWER
        case "neg":
            return f"-{_operand(first, _PRODUCT)}", _SUM
        case "+" | "-":
            return f"{latex(first)} {tree.kind} {_operand(last, _PRODUCT)}", _SUM
        case "/":
            return rf"\frac{{{latex(first)}}}{{{latex(last)}}}", _POWER
        case "**" | "^":
            return f"{{{_operand(first, _ATOM)}}}^{{{latex(last)}}}", _POWER
    # A matrix product is set as juxtaposition; the dot is kept for `*`.
    left = _operand(first, _SUM if first.kind == "neg" else _PRODUCT)
    if tree.kind == "@" and first.kind in ("*", "·", "×", "⊙") and first.children[0].kind != "number":
        left = _operand(first, _ATOM)  # `u * A @ v` is (u * A) @ v, which the eye would group the other way
    sign = {"@": r"\,", "⊙": r"\odot"}.get(tree.kind, r"\cdot")
    return f"{left} {sign} {_operand(last, _POWER)}", _SUM if left.startswith("-") else _PRODUCT


def _call(call: Tree) -> tuple[str, int]:
    inside = ", ".join(map(latex, call.children))
    axis, keepdims, order = reduction(call)
    notes = [order.replace("inf", r"\infty")] if order else []
    if axis is not None:
        notes.append(rf"\mathrm{{axis}}={axis}")
    if keepdims:
        notes.append(r"\mathrm{keepdims}")
    below = f"_{{{', '.join(notes)}}}" if notes else ""
    if call.name in _FENCES:
        return _FENCES[call.name] % inside + below, _ATOM
    if call.name == "inv":
        return f"{{{_operand(call.children[0], _ATOM)}}}^{{-1}}", _POWER
    return rf"\operatorname{{{call.name}}}{below}\left( {inside} \right)", _ATOM


def _number(text: str) -> tuple[str, int]:
    digits, _, power = text.lower().partition("e")
    return (rf"{digits} \times 10^{{{int(power)}}}", _PRODUCT) if power else (digits, _ATOM)


def _name(name: str) -> str:
    def word(text: str) -> str:
        if text in GREEK.values():
            return f"\\{text}"
        return text if len(text) == 1 or text.isdigit() else rf"\mathrm{{{text}}}"

    parts = re.fullmatch(r"([^\W\d_]+)_?(\d+)|([^\W_])_([^\W_]+)|([^\W_]+)_([^\W_])", name)
    if parts:
        base, below = filter(None, parts.groups())
        return f"{{{word(base)}}}_{{{word(below)}}}"
    return word(name.replace("_", r"\_"))


def _variable(name: str, variable: Variable) -> str:
    space = r"\mathbb{Z}" if variable.kind == "integer" else r"\mathbb{R}"
    size = r" \times ".join(map(str, variable.shape))
    text = rf"{_name(name)} \in {space}" + (f"^{{{size}}}" if size else "")
    if variable.low.tree or variable.high.tree:
        low = latex(variable.low.tree) if variable.low.tree else r"-\infty"
        high = latex(variable.high.tree) if variable.high.tree else r"\infty"
        text += rf", \quad {low} \leq {_name(name)} \leq {high}"
    words = _KINDS.get(variable.kind, variable.kind)
    return text + (rf", \quad \text{{{words}}}" if words else "")
