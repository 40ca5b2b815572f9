"""Whether a function exists and takes a claim's arguments, found without running its module."""

from typing import Any

from claimtest.errors import CheckError, choose, suggest
from claimtest.plugins import Arguments
from claimtest.sources import Signature, Source, Sources

_TYPES = {
    "int": ((int,), "a whole number"),
    "float": ((int, float), "a number"),
    "bool": ((bool,), "`true` or `false`"),
    "str": ((str,), "text"),
}


def module_and_function(check: str) -> tuple[str, str]:
    module, _, function = check.partition(":")
    return f"checks.{module.removeprefix('checks.')}", function


def find_function(check: str, sources: Sources) -> tuple[Source, Signature | None]:
    """The module that defines a Python check, and its signature unless only running it would tell."""
    name, function = module_and_function(check)
    if (source := sources.module(name)) is None:
        folder = sources.root / "checks"
        known = [".".join(path.relative_to(folder).with_suffix("").parts) for path in folder.rglob("*.py")]
        short = name.removeprefix("checks.")
        raise CheckError(f"unknown check: no module `{short}` under checks/{suggest(short, known)}")
    for module in sources.closure(name).sources.values():
        if error := module.outline["syntax_error"]:
            raise CheckError(f"{module.path}:{error[0]} is not valid Python: {error[1]}")
    for _ in range(10):
        functions, names = source.outline["functions"], source.outline["names"]
        if function in functions:
            if not functions[function]["takes_trial"]:
                raise CheckError(f"`{function}` in {source.path} must take the trial as its first argument")
            return source, functions[function]
        if function not in names and "*" not in names and "__getattr__" not in functions:
            public = [known for known in functions if not known.startswith("_")]
            raise CheckError(f"unknown check: no `{function}` in {source.path}{choose(function, public)}")
        home, _, function = names.get(function, "").partition(":")
        if (origin := sources.module(home)) is None:
            break
        source = origin
    return source, None


def fitted_arguments(given: Arguments, signature: Signature) -> dict[str, Any]:
    """The arguments, each converted to the type that the function declares for it."""
    from claimtest.documents import Plain, label

    written, arguments = given.written(), given.values()
    declared, suggested = signature["arguments"], set()
    for name, value in arguments.items():
        annotation = declared.get(name, "").removesuffix(" | None")
        if name not in declared and not signature["open_ended"]:
            hint = choose(name, declared) or "; the check takes none"
            given.refuse(f"unknown argument `{name}`{hint}", name)
            suggested |= {other for other in declared if suggest(name, [other])}
        elif annotation == "str" and isinstance(written[name], Plain):
            arguments[name] = str(written[name])
        elif annotation in _TYPES and value is not None and type(value) not in _TYPES[annotation][0]:
            if annotation == "int" and isinstance(value, float) and value.is_integer():
                arguments[name] = int(value)
            else:
                wanted = _TYPES[annotation][1]
                given.refuse(f"the check wants {wanted} for `{name}`, not `{label(written[name])}`", name)
    for name in signature["required"]:
        if name not in arguments and name not in suggested:
            given.refuse(f"the check needs the argument `{name}`; give it under `with`")
    return arguments
