"""Python checks: do they exist, and do they take these arguments? Nothing is run to find out."""

import json
from typing import Any

from claimtest.builtins.formulas import CHECKS as MATHS
from claimtest.documents import Plain, resolve
from claimtest.errors import Fault, choose, suggest
from claimtest.sources import Signature, Source, Sources
from claimtest.spec.claims import Kind
from claimtest.spec.layers import Layers

BUILT_IN: dict[str, Kind] = {
    **dict.fromkeys(MATHS, "maths"),
    "results": "results",
    "summary": "summary",
    "command": "command",
}

_TYPES = {
    "int": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
    "bool": ((bool,), "`true` or `false`"),
    "str": ((str,), "text"),
}


class UnknownCheckError(Exception):
    pass


def module_and_function(check: str) -> tuple[str, str]:
    module, _, function = check.partition(":")
    return f"checks.{module.removeprefix('checks.')}", function


def find_function(check: str, sources: Sources) -> tuple[Source, Signature | None]:
    """The module that defines a Python check, and its signature unless only running it would tell."""
    if ":" not in check:
        hint = suggest(check, BUILT_IN) or f"; write `module:function`, or one of {', '.join(BUILT_IN)}"
        raise UnknownCheckError(f"unknown check `{check}`{hint}")
    name, function = module_and_function(check)
    if (source := sources.module(name)) is None:
        folder = sources.root / "checks"
        known = [".".join(path.relative_to(folder).with_suffix("").parts) for path in folder.rglob("*.py")]
        short = name.removeprefix("checks.")
        raise UnknownCheckError(f"unknown check: no module `{short}` under checks/{suggest(short, known)}")
    for module in sources.closure(name).sources.values():
        if error := module.outline["syntax_error"]:
            raise UnknownCheckError(f"{module.path}:{error[0]} is not valid Python: {error[1]}")
    for _ in range(10):
        functions, names = source.outline["functions"], source.outline["names"]
        if function in functions:
            if not functions[function]["takes_trial"]:
                raise UnknownCheckError(
                    f"`{function}` in {source.path} must take the trial as its first argument"
                )
            return source, functions[function]
        if function not in names and "*" not in names and "__getattr__" not in functions:
            public = [known for known in functions if not known.startswith("_")]
            raise UnknownCheckError(
                f"unknown check: no `{function}` in {source.path}{choose(function, public)}"
            )
        home, _, function = names.get(function, "").partition(":")
        if (origin := sources.module(home)) is None:
            break
        source = origin
    return source, None


def python_arguments(layers: Layers, signature: Signature | None, faults: list[Fault]) -> dict[str, Any]:
    written = layers.merged()
    arguments = resolve(written)
    if signature is None:
        return dict(arguments)
    declared, taken = signature["arguments"], set()
    for name, value in arguments.items():
        annotation = declared.get(name, "").removesuffix(" | None")
        if name not in declared and not signature["open_ended"]:
            hint = choose(name, declared) or "; the check takes none"
            faults.append(layers.fault((name,), f"unknown argument `{name}`{hint}"))
            taken |= {other for other in declared if suggest(name, [other])}
        elif annotation == "str" and isinstance(written[name], Plain):
            arguments[name] = str(written[name])
        elif annotation in _TYPES and value is not None and type(value) not in _TYPES[annotation][0]:
            if annotation == "int" and isinstance(value, float) and value.is_integer():
                arguments[name] = int(value)
            else:
                message = (
                    f"the check wants {_TYPES[annotation][1]} for `{name}`, not `{label(written[name])}`"
                )
                faults.append(layers.fault((name,), message))
    for name in signature["required"]:
        if name not in arguments and name not in taken:
            faults.append(layers.fault((), f"the check needs the argument `{name}`; give it under `with`"))
    return dict(arguments)


def label(value: Any) -> str:
    """A value as it was typed, on one line."""
    return str(value) if isinstance(value, str) else json.dumps(resolve(value), ensure_ascii=False)
