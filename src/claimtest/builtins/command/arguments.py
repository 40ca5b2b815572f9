"""The arguments of the built-in `command`, with the claim's own values filled in."""

import os
import re
from typing import Any

from claimtest.documents import label
from claimtest.errors import suggest
from claimtest.plugins import Arguments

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


def command_arguments(given: Arguments) -> dict[str, Any]:
    """`run`, `inputs`, `cwd` and `env`, each a list of `Word`s. A variable is written `NAME=value`."""
    values = given.texts()
    written = {key: _words(key, values.pop(key, None)) for key in _SHAPES}
    if odd := [key for key, words in written.items() if words is None]:
        for key in odd:
            given.refuse(f"`{key}` must be {_SHAPES[key]}", key)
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
                given.refuse(f"`{{{name}}}` names no argument{hint}", key)
        return [*parts[:-1], parts[-1] + word[end:]]

    filled = {key: [fill(key, word) for word in words or []] for key, words in written.items()}
    for name in values:
        if name not in used:
            hint = suggest(name, _SHAPES) or f"; put `{{{name}}}` in `run`"
            given.refuse(f"the command never gets the argument `{name}`{hint}", name)
    for key, noun, exists in (("inputs", "input", os.path.exists), ("cwd", "folder", os.path.isdir)):
        for path, *rest in filled[key]:
            if not rest and not exists(given.sources.root / path):
                given.refuse(f"the {noun} `{path}` does not exist; paths are relative to the workspace", key)
    program = (written["run"] or [""])[0]
    if " " in program and "/" not in program.split(" ")[0]:
        given.refuse(f"`run` must be {_SHAPES['run']}", "run")
    if given.setup.seeds and not any("seed" in word[1::2] for words in filled.values() for word in words):
        given.warn(
            "the command never gets `{seed}`, so its runs may be copies of one; put it in `run`", "run"
        )
    return filled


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
