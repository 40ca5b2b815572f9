"""Scalars stay as typed until a field says what it wants, so `3.10` in a text field keeps its digits."""

import json
import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

_WHOLE = re.compile(r"[-+]?[0-9]{1,100}(_[0-9]{3})*")
_REAL = re.compile(r"[-+]?(\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?")
_WORDS = {"true": True, "false": False, ".inf": float("inf"), "-.inf": float("-inf")}


class Plain(str):
    """An unquoted scalar, which may yet turn out to be a number or a truth value."""


class AfterBareComma(Plain):
    """An item with no space after the comma before it, which may be the rest of a number such as 1,200."""

    follows_bare_comma = True


def resolve(value: Any) -> Any:
    """Read unquoted scalars as YAML 1.2 does: `1e-3` is a number and `no` is text."""
    if isinstance(value, dict):
        return {str(key): resolve(item) for key, item in value.items()}
    if isinstance(value, list):
        return [resolve(item) for item in value]
    if not isinstance(value, Plain):
        return value
    if _WHOLE.fullmatch(value):
        return int(value)
    if _REAL.fullmatch(value):
        return float(value)
    return _WORDS.get(value.lower(), str(value))


def typed(value: Any) -> Any:
    """Keep every scalar as the text that was typed."""
    if isinstance(value, dict):
        return {str(key): typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    return value if value is None or isinstance(value, AfterBareComma) else str(value)


def label(value: Any) -> str:
    """A value as it was typed, on one line."""
    return str(value) if isinstance(value, str) else json.dumps(resolve(value), ensure_ascii=False)


def listed(value: Any) -> Any:
    """For a field that takes a list, where one item may be written by itself."""
    return [value] if isinstance(value, str) else value


def unquoted(value: Any) -> Any:
    """For a field that can only be a number or a truth value, where quotes change nothing."""
    return resolve(Plain(value.strip()) if isinstance(value, str) else value)


_SCALAR = {"type": ["string", "number"]}

Text = Annotated[str, WithJsonSchema(_SCALAR)]
Texts = Annotated[
    list[str],
    BeforeValidator(listed),
    WithJsonSchema({"anyOf": [_SCALAR, {"type": "array", "items": _SCALAR}]}),
]
Whole = Annotated[int, Field(strict=True), BeforeValidator(unquoted)]
Number = Annotated[float, Field(strict=True, allow_inf_nan=False), BeforeValidator(unquoted)]
Flag = Annotated[bool, Field(strict=True), BeforeValidator(unquoted)]
