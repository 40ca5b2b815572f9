"""The arguments of the built-in `command`, with the claim's own values filled in."""

import re
from pathlib import Path
from typing import Any

from claimtest.documents import typed
from claimtest.errors import Fault, suggest
from claimtest.observing import kind_of
from claimtest.spec.checks import label
from claimtest.spec.layers import Layers

# `{name}` is filled in; `{{name}}` stands for `{name}` itself.
_PLACEHOLDER = re.compile(r"\{(\{\w+\})\}|\{([^\W\d][\w-]*)\}")
_RUNNER_FILLS = ("seed", "python", "device")
_SHAPES = {
    "run": "a list of words, such as [python, train.py, --seed, '{seed}']; no shell splits it, and braces need quotes",
    "inputs": "a list of paths, such as [train.py, data/]",
    "cwd": "one folder, such as their-code",
    "env": "variables with their values, such as {MODE: test}",
}

# Text at even places and the names that the runner fills at odd ones, so that no value is read twice.
Word = list[str]


def command_arguments(layers: Layers, root: Path, faults: list[Fault]) -> dict[str, Any]:
    """`run`, `inputs`, `cwd` and `env`, each a list of `Word`s. A variable is written `NAME=value`."""
    values = typed(layers.merged())
    written = {key: _words(key, values.pop(key, None)) for key in _SHAPES}
    if odd := [key for key, words in written.items() if words is None]:
        faults += [layers.fault((key,), f"`{key}` must be {_SHAPES[key]}") for key in odd]
        return {}
    used = set()

    def fill(key: str, word: str) -> Word:
        parts, end = [""], 0
        for match in _PLACEHOLDER.finditer(word):
            literal, name = match.groups()
            parts[-1] += word[end : match.start()] + (
                literal or (label(values[name]) if name in values else "")
            )
            end = match.end()
            used.add(name)
            if name in _RUNNER_FILLS and name not in values:
                parts += [name, ""]
            elif name and name not in values:
                hint = (
                    suggest(name, [*values, *_RUNNER_FILLS])
                    or f"; for the text itself, write `{{{{{name}}}}}`"
                )
                faults.append(layers.fault((key,), f"`{{{name}}}` names no argument{hint}"))
        return [*parts[:-1], parts[-1] + word[end:]]

    filled = {key: [fill(key, word) for word in words or []] for key, words in written.items()}
    for name in values:
        if name not in used:
            hint = suggest(name, _SHAPES) or f"; put `{{{name}}}` in `run`"
            faults.append(layers.fault((name,), f"the command never gets the argument `{name}`{hint}"))
    for key, noun in (("inputs", "input"), ("cwd", "folder")):
        for path, *rest in filled[key]:
            if not rest and not (kind_of(root / path) == "folder" if key == "cwd" else kind_of(root / path)):
                message = f"the {noun} `{path}` does not exist; paths are relative to the workspace"
                faults.append(layers.fault((key,), message))
    program = (written["run"] or [""])[0]
    if " " in program and "/" not in program.split(" ")[0]:
        faults.append(layers.fault(("run",), f"`run` must be {_SHAPES['run']}"))
    return filled


def takes_seed(arguments: dict[str, list[Word]]) -> bool:
    return any("seed" in word[1::2] for words in arguments.values() for word in words)


def _words(key: str, value: Any) -> list[str] | None:
    """None if the value has the wrong shape."""
    if key == "env" and isinstance(value, dict):
        sound = all(isinstance(text, str) and name and "=" not in name for name, text in value.items())
        value = [f"{name}={text}" for name, text in value.items()] if sound else [None]
    elif key in ("inputs", "cwd") and isinstance(value, str):
        value = [value]
    elif key in ("env", "cwd") and value is not None:
        return None
    words = [] if value is None else value
    sound = isinstance(words, list) and all(isinstance(word, str) and "\0" not in word for word in words)
    return words if sound and (words or key != "run") else None
