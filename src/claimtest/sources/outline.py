"""What one module imports and defines, from its syntax tree."""

import ast
import warnings
from typing import TypedDict


class Signature(TypedDict):
    """A function's arguments after `trial`. Each annotation is kept as text, or is empty."""

    takes_trial: bool
    arguments: dict[str, str]
    required: list[str]
    open_ended: bool
    lines: list[int]


class Outline(TypedDict):
    imports: list[str]
    functions: dict[str, Signature]
    # Other top-level names: "module:name" where imported, or "" where only running the module would tell.
    names: dict[str, str]
    syntax_error: tuple[int, str] | None


def outline(data: bytes, package: str) -> Outline:
    """Outline a module of `package`. Imports inside functions count, as does `import_module("literal")`."""
    found = Outline(imports=[], functions={}, names={}, syntax_error=None)
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(data)
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        found["syntax_error"] = (getattr(error, "lineno", None) or 1, getattr(error, "msg", str(error)))
        return found
    found["imports"] = sorted({name for node in ast.walk(tree) for name in _imported(node, package)})
    for statement in tree.body:
        if isinstance(statement, ast.FunctionDef) and not statement.decorator_list:
            found["functions"][statement.name] = _signature(statement)
            continue
        for name, home in _bound(statement, package):
            found["functions"].pop(name, None)
            found["names"][name] = home
    return found


def _base(node: ast.ImportFrom, package: str) -> str:
    parents = package.split(".")[: len(package.split(".")) - node.level + 1] if node.level else []
    return ".".join([*parents, node.module] if node.module else parents)


def _imported(node: ast.AST, package: str) -> list[str]:
    match node:
        case ast.Import(names):
            return [alias.name for alias in names]
        case ast.ImportFrom(_, names):
            return [f"{_base(node, package)}.{alias.name}" for alias in names]
        case ast.Call(
            ast.Name("import_module" | "__import__") | ast.Attribute(_, "import_module"),
            [ast.Constant(str(name)), *_],
        ):
            return [name]
    return []


def _bound(node: ast.AST, package: str) -> list[tuple[str, str]]:
    match node:
        case ast.ImportFrom(_, names):
            return [(alias.asname or alias.name, f"{_base(node, package)}:{alias.name}") for alias in names]
        case ast.FunctionDef(name) | ast.ClassDef(name) | ast.Name(name, ast.Store()):
            return [(name, "")]
    return [pair for child in ast.iter_child_nodes(node) for pair in _bound(child, package)]


def _signature(function: ast.FunctionDef) -> Signature:
    declared = function.args
    positional = [*declared.posonlyargs, *declared.args]
    required = positional[1 : len(positional) - len(declared.defaults)]
    required += [
        arg for arg, default in zip(declared.kwonlyargs, declared.kw_defaults, strict=True) if not default
    ]
    return Signature(
        takes_trial=bool(positional or declared.vararg),
        arguments={
            arg.arg: ast.unparse(arg.annotation) if arg.annotation else ""
            for arg in (*positional[1:], *declared.kwonlyargs)
        },
        required=[arg.arg for arg in required],
        open_ended=declared.kwarg is not None,
        lines=[function.lineno, function.end_lineno or function.lineno],
    )
