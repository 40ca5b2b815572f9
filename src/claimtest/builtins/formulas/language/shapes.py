"""The functions that a formula may use, and a formula's shape and cost, found without evaluating it."""

import re
from itertools import zip_longest
from math import prod
from typing import NamedTuple

from claimtest.builtins.formulas.language.syntax import DEFINITENESS, MathsError, Tree, quoted
from claimtest.errors import suggest

Shape = tuple[int, ...]

MAX_ENTRIES = 2500
MAX_RANK = 4
MAX_INVERSE = 8
MAX_OPERATIONS = 100_000

ENTRYWISE = (
    *("exp", "log", "log2", "log10", "sqrt", "abs", "sign", "sigmoid"),
    *("sin", "cos", "tan", "arcsin", "arccos", "arctan", "sinh", "cosh", "tanh"),
)
MATRIX_FUNCTIONS = ("expm", "logm", "sqrtm")
# Each function's allowed numbers of arguments, and its options.
FUNCTIONS: dict[str, tuple[tuple[int, ...], tuple[str, ...]]] = {
    **dict.fromkeys((*ENTRYWISE, "trace", "det", "logdet", "inv", "diag", "eye"), ((1,), ())),
    **dict.fromkeys((*MATRIX_FUNCTIONS, "entrywise"), ((1,), ())),
    **dict.fromkeys(("solve", "outer", "maximum", "minimum"), ((2,), ())),
    **dict.fromkeys(("sum", "mean", "prod", "logsumexp"), ((1,), ("axis", "keepdims"))),
    **dict.fromkeys(("max", "min"), (tuple(range(1, 21)), ("axis", "keepdims"))),
    "norm": ((1,), ("axis", "keepdims", "ord")),
    "softmax": ((1,), ("axis",)),
}
_OTHER_FUNCTIONS = {
    "ln": "log(x)",
    "tr": "trace(A)",
    "dot": "x @ y",
    "matmul": "A @ B",
    "transpose": "A.T",
    "pow": "x**y",
    "relu": "max(x, 0)",
    "softplus": "log(1 + exp(x))",
    "log1p": "log(1 + x)",
    "matrix_power": "A @ A",
    "matrix_exp": "expm(A)",
    **{name: f"holds: {name}(A - B)" for name in DEFINITENESS},
}
_OTHER_NAMES = {"e": "exp(1)", "I": "eye(n)", "T": "A.T"}


class Reduction(NamedTuple):
    axis: int | None
    keepdims: bool
    order: str


def described(shape: Shape) -> str:
    return f"shape {list(shape)}" if shape else "the shape of a scalar"


def unknown_names(tree: Tree, known: list[str]) -> list[str]:
    """Return a message for each name and function in `tree` that is neither declared nor built in."""
    messages = []
    for node in tree.walk():
        name = node.name
        if node.kind == "name" and name not in known and name != "pi":
            advice = suggest(name, [*known, "pi"]) or "; it is not declared"
            if name in _OTHER_NAMES:
                advice = f"; declare it, or write `{_OTHER_NAMES[name]}`"
            elif name in FUNCTIONS:
                advice = f"; the function needs brackets, as in `{name}(x)`"
            messages.append(f"unknown name {quoted(name)}{advice}")
        elif node.kind == "call" and name not in FUNCTIONS:
            advice = suggest(name, FUNCTIONS) or f"; the functions are {', '.join(sorted(FUNCTIONS))}"
            if name in known:
                advice = f"; it is a value, so write `{name}` alone, or `{name} * (…)` for a product"
            elif name in _OTHER_FUNCTIONS:
                advice = f"; write `{_OTHER_FUNCTIONS[name]}`"
            messages.append(f"unknown function {quoted(name)}{advice}")
    return list(dict.fromkeys(messages))[:20]


def reduction(call: Tree) -> Reduction:
    """Read the options of a call such as `norm(A, 1, axis=0, keepdims=True)`."""
    given = {key: tree.source.replace(" ", "") for key, tree in call.options.items()}
    for key, pattern, wanted in (
        ("axis", "-?[0-9]|None", "a whole number"),
        ("keepdims", "[Tt]rue|[Ff]alse", "`True` or `False`"),
        ("ord", "1|2|inf", "1, 2 or `inf`"),
    ):
        _need(key not in given or re.fullmatch(pattern, given[key]), f"`{key}` must be {wanted}")
    axis = None if given.get("axis", "None") == "None" else int(given["axis"])
    return Reduction(axis, given.get("keepdims", "").lower() == "true", given.get("ord", ""))


class Shapes:
    """Infers shapes from those of the names, and adds up the scalar operations that they imply."""

    def __init__(self) -> None:
        self.names: dict[str, Shape] = {}
        self.found: dict[Tree, Shape] = {}
        self.operations = 0

    def of(self, tree: Tree) -> Shape:
        shapes = [self.of(child) for child in tree.children]
        try:
            shape = self._result(tree, shapes)
        except MathsError as misfit:
            raise MathsError(f"in {quoted(tree.source)}, {misfit}") from None
        if prod(shape) > MAX_ENTRIES or len(shape) > MAX_RANK:
            raise MathsError(
                f"{quoted(tree.source)} has {described(shape)}; "
                f"the limits are {MAX_ENTRIES:,} entries and {MAX_RANK} axes"
            )
        if shapes and tree.kind not in ("T", "index", "list"):
            self.operations += max(prod(each) for each in (shape, *shapes))
        self.found[tree] = shape
        return shape

    def _result(self, tree: Tree, shapes: list[Shape]) -> Shape:
        match tree.kind:
            case "number" | "name":
                return self.names.get(tree.name, ())
            case "call":
                return self._call(tree, shapes)
            case "list":
                _need(len(set(shapes)) == 1, "the items have different shapes")
                return (len(shapes), *shapes[0])
            case "index":
                return _indexed(shapes[0], tree)
            case "T":
                _need(len(shapes[0]) <= 2, f"`.T` needs a matrix, not {described(shapes[0])}")
                return shapes[0][::-1]
            case "neg":
                return shapes[0]
        _refuse_ambiguous(tree, *shapes)
        if tree.kind != "@":
            return _broadcast(shapes)
        left, right = shapes
        _need(left and right, "`@` needs vectors or matrices; multiply by a scalar with `*`")
        _need(left[-1] == right[-min(2, len(right))], f"{described(left)} does not fit {described(right)}")
        shape = _broadcast([left[:-2], right[:-2]]) + left[-2:-1] + (right[-1:] if right[1:] else ())
        self.operations += 2 * prod(shape) * left[-1]
        return shape

    def _call(self, call: Tree, shapes: list[Shape]) -> Shape:
        name, (counts, options) = call.name, FUNCTIONS[call.name]
        for key in call.options:
            advice = "; write `axis`" if key == "dim" and "axis" in options else suggest(key, options)
            _need(key in options, f"`{name}` has no option {quoted(key)}{advice}")
        advice = "; name the axis, as in `axis=0`" if "axis" in options else ""
        _need(len(shapes) in counts, f"`{name}` cannot take {len(shapes)} argument(s){advice}")
        first = shapes[0]
        if name in (*ENTRYWISE, "entrywise", "maximum", "minimum") or (name in ("max", "min") and shapes[1:]):
            _need(not call.options, "an entry-by-entry comparison takes no options")
            return _broadcast(shapes)
        if "axis" in options:
            return _reduced(call, first)
        if name == "eye":
            typed = call.children[0].source
            _need(re.fullmatch("[1-9][0-9]{0,5}", typed), "`eye` needs a whole number, as in `eye(3)`")
            return (int(typed), int(typed))
        if name == "outer":
            _need(len(first) == len(shapes[1]) == 1, "`outer` needs two vectors")
            return first + shapes[1]
        if name == "diag":
            _need(len(first) in (1, 2), f"`diag` needs a vector or a matrix, not {described(first)}")
            return first * 2 if len(first) == 1 else (min(first),)
        _need(is_square(first), f"`{name}` needs a square matrix, not {described(first)}")
        if name == "trace":
            return ()
        size = first[0]
        _need(size <= MAX_INVERSE, f"`{name}` is limited to {MAX_INVERSE} × {MAX_INVERSE} matrices")
        self.operations += size * 2**size * (1 if "det" in name else size // 2)
        if name == "solve":
            fits = len(shapes[1]) <= 2 and shapes[1][:1] == (size,)
            _need(fits, f"{described(first)} does not fit {described(shapes[1])}")
        return () if "det" in name else shapes[-1]


def is_square(shape: Shape) -> bool:
    return len(shape) == 2 and shape[0] == shape[1]


def _need(condition: object, message: str) -> None:
    if not condition:
        raise MathsError(message)


def _broadcast(shapes: list[Shape]) -> Shape:
    columns = list(zip_longest(*(shape[::-1] for shape in shapes), fillvalue=1))
    _need(
        all(len({*sizes, 1}) <= 2 for sizes in columns),
        f"{' and '.join(map(described, shapes))} do not broadcast together",
    )
    return tuple(max(sizes) for sizes in columns)[::-1]


def _refuse_ambiguous(tree: Tree, left: Shape, right: Shape) -> None:
    """Refuse what means one thing on paper and another in NumPy: either reading could be the wrong one."""
    second = tree.children[1]
    if tree.kind in ("·", "×"):
        _need(not (left and right), f"`{tree.kind}` is ambiguous; write `@`, or `*` for entry by entry")
    if tree.kind in ("@", "*", "⊙") and len(right) == 1 and second.kind == "T":
        _need(len(left) != 1, "`.T` does nothing to a vector; write `outer(x, y)`, or `x @ y` for a scalar")
    if tree.kind in ("^", "**") and is_square(left) and left[0] > 1:
        inverse = second.source.replace(" ", "") == "-1"
        _need(not inverse, "the power is ambiguous; write `inv(A)`, or `1 / A` for entry by entry")
        _need(tree.kind == "**", "`^` is ambiguous on a matrix; write `A @ A`, or `entrywise(A**2)`")


def _indexed(shape: Shape, tree: Tree) -> Shape:
    rest, result = list(shape), []
    for part in tree.index:
        if part is None:
            result.append(1)
            continue
        _need(rest, f"there are too many indices for {described(shape)}")
        size = rest.pop(0)
        if isinstance(part, slice):
            result.append(len(range(size)[part]))
            _need(result[-1] > 0, "the slice is empty")
        else:
            _need(-size <= part < size, f"index {part} is out of range; indices run from 0 to {size - 1}")
    return (*result, *rest)


def _reduced(call: Tree, shape: Shape) -> Shape:
    axis, keepdims, order = reduction(call)
    if axis is None and len(shape) > 1:
        _need(call.name != "softmax", "`softmax` of a matrix needs an axis; `axis=1` normalises each row")
        _need(
            not order, "a matrix has only the Frobenius norm, `norm(A)`; for rows or columns give an `axis`"
        )
    _need(axis is None or -len(shape) <= axis < len(shape), f"{described(shape)} has no axis {axis}")
    if call.name == "softmax":
        return shape
    gone = range(len(shape)) if axis is None else [axis % len(shape)]
    return tuple(1 if i in gone else size for i, size in enumerate(shape) if keepdims or i not in gone)
