"""A parsed YAML file, and its validation against a model, with errors that a user can act on."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError, model_validator
from pydantic_core import PydanticCustomError

from claimtest import formats
from claimtest.documents.parsing import Parser
from claimtest.errors import MERGE_CONFLICT, Fault, InputError, KeyPath, Problem, choose
from claimtest.files import read_text

MAX_BYTES = 1 << 20

_EXPECTED = {
    "string_type": "text",
    "int_type": "a whole number",
    "float_type": "a number",
    "finite_number": "a finite number",
    "bool_type": "`true` or `false`",
    "list_type": "a list",
    "dict_type": "keys with values",
    "model_type": "keys with values",
}


class Model(BaseModel):
    """A mapping in a user's file. A key left empty counts as absent; an unknown one is refused."""

    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_empty(cls, data: Any) -> Any:
        if not isinstance(data, dict):
            return data
        known = [field.alias or name for name, field in cls.model_fields.items()]
        # An unknown key's value is replaced by the list of known keys, so that its error can suggest one.
        return {k: v if k in known else known for k, v in data.items() if v is not None or k not in known}

    @staticmethod
    def refuse(message: str) -> Exception:
        """An error for a validator to raise; the message is shown as it is."""
        return PydanticCustomError("refused", "{message}", {"message": message})


M = TypeVar("M", bound=Model)


@dataclass
class Document:
    """One YAML file. `problems` gathers everything found wrong with it, so that all is said at once."""

    shown: str
    text: str
    data: dict[str, Any]
    places: dict[KeyPath, tuple[int, int]]
    problems: list[Problem]

    @classmethod
    def read(cls, path: Path, shown: str, *, format: int, limit: int = MAX_BYTES) -> "Document":
        """Parse a file. `format` is the newest version of this kind of file that can be read."""
        text = read_text(path, shown=shown, limit=limit)
        if marker := re.search(r"^<<<<<<< ", text, re.MULTILINE):
            raise InputError(Problem(shown, text.count("\n", 0, marker.start()) + 1, 1, MERGE_CONFLICT))
        parser = Parser(text, shown)
        data = parser.parse()
        if not isinstance(data, dict | None):
            raise InputError(Problem(shown, 1, 1, "expected keys with values, such as `title: …`"))
        document = cls(shown, text, data or {}, parser.places, parser.problems)
        if message := formats.refusal(document.data.get("format") or 1, format):
            raise InputError(document.locate(Fault(("format",), message)))
        return document

    def locate(self, fault: Fault) -> Problem:
        """Place a fault at its key, or at the nearest enclosing key that the file has."""
        path = fault.path
        while path and path not in self.places:
            path = path[:-1]
        return Problem(self.shown, *self.places.get(path, (1, 1)), fault.message)

    def report(self, faults: Iterable[Fault]) -> None:
        self.problems += map(self.locate, faults)

    def load(self, model: type[M]) -> M:
        """The document as a `model`, or an `InputError` with all its problems."""
        loaded, faults = faults_against(model, self.data)
        self.report(faults)
        if loaded is None or self.problems:
            raise InputError(*self.problems)
        return loaded


def faults_against(model: type[M], data: Any, *, key: str = "") -> tuple[M | None, list[Fault]]:
    """`data` as a `model`, or else all its faults. `key` is what `data` itself is called."""
    try:
        return model.model_validate(data), []
    except ValidationError as invalid:
        return None, [_reword(error, key) for error in invalid.errors()]


def _reword(error: Any, key: str) -> Fault:
    path, kind, found = tuple(error["loc"]), error["type"], error["input"]
    if path[-1:] == ("[key]",):
        path = path[:-1]
        key = str(path[-2])
    else:
        key = next((part for part in reversed(path) if isinstance(part, str)), key)
    if kind == "extra_forbidden":
        return Fault(path, f"unknown key `{key}`{choose(key, found)}")
    if kind == "missing":
        return Fault(path, f"`{key}` is missing")
    if kind == "refused":
        return Fault(path, error["msg"])
    if kind == "literal_error":
        options = [option.strip(" '") for option in error["ctx"]["expected"].replace(" or ", ",").split(",")]
        return Fault(path, f"`{key}` cannot be {_describe(found)}{choose(str(found), options)}")
    if kind in _EXPECTED:
        advice = "; quote text that holds `: ` or starts with a bracket" if kind == "string_type" else ""
        return Fault(path, f"`{key}` must be {_EXPECTED[kind]}, not {_describe(found)}{advice}")
    return Fault(path, f"`{key}` {error['msg'].split(' ', 1)[-1]}")


def _describe(value: Any) -> str:
    kinds = {dict: "keys with values", list: "a list", type(None): "empty"}
    return kinds.get(type(value)) or f"`{str(value)[:60]}`"
