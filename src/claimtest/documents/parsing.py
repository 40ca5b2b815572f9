"""YAML text to lists, dicts and strings, with the place of each, within limits."""

import re
from typing import Any

from _ruamel_yaml import CParser
from ruamel.yaml import events
from ruamel.yaml.error import MarkedYAMLError, YAMLError

from claimtest.documents.scalars import AfterBareComma, Plain
from claimtest.errors import InputError, KeyPath, Problem

MAX_DEPTH = 32
MAX_VALUES = 200_000

_NULLS = {"", "~", "null", "Null", "NULL"}
# Escapes that double quotes accept, but that are far likelier the start of a LaTeX command.
_MANGLED = re.compile(
    r"(?<!\\)(?:\\\\)*(\\(?:[abefrvLP][a-zA-Z]+|t(?:o|[a-zA-Z]{2,})(?![a-zA-Z])"
    r"|n(?:u|e|eq|eg|i|ot|otin|abla|orm|mid|leq|geq|onumber)(?![a-zA-Z])))"
)
_FENCE = re.compile(r"^```(ya?ml)?[ \t]*$", re.MULTILINE)
_SPACES = str.maketrans("\xa0\u202f", "  ")
_PASTED_SPACE = re.compile(r"(?:^|[:,-]) *[\xa0\u202f][ \xa0\u202f]*", re.MULTILINE)
_QUOTING = "double quotes treat a backslash as an escape; put LaTeX in single quotes, or in a `|` block"
_ADVICE = {
    "escape character": _QUOTING,
    "hexdecimal": _QUOTING,
    "mapping values are not allowed": "text that holds `: ` needs single quotes around it",
    "cannot start any token": "indent with spaces, not tabs, and quote text that starts with ` @ or %",
    "unexpected ':'": "put a space after the colon",
    "tab character": "indent with spaces, not tabs",
    "expected key": "check the indentation, and quote text that starts with a bracket or a quote",
    "expected ','": "close the bracket, and quote any text in it that holds a comma or a bracket",
}


class Parser:
    """Reads one document. `places` and `problems` fill up as it goes."""

    def __init__(self, text: str, shown: str) -> None:
        self.places: dict[KeyPath, tuple[int, int]] = {}
        self.problems: list[Problem] = []
        # Remove the code fences and no-break spaces that come with pasted text. No line or column moves.
        text = _PASTED_SPACE.sub(lambda match: match[0].translate(_SPACES), _FENCE.sub("", text))
        self._text, self._shown = text, shown
        self._events = CParser(text)
        self._anchors: dict[str, tuple[Any, int, int]] = {}
        self._values = self._deepest = 0

    def parse(self) -> Any:
        documents: list[Any] = []
        try:
            while not isinstance(event := self._events.get_event(), events.StreamEndEvent):
                if isinstance(event, events.NodeEvent) and (value := self._node(event, ())) is not None:
                    if documents:
                        raise InputError(self._at(event, "a second document starts here; keep one a file"))
                    documents.append(value)
        except MarkedYAMLError as error:
            advice = next((f"; {text}" for key, text in _ADVICE.items() if key in error.problem), "")
            unclosed = "end of stream" in error.problem or "expected ':'" in error.problem
            mark = error.context_mark if unclosed else error.problem_mark
            message = f"not valid YAML: {error.problem}{advice}"
            raise InputError(Problem(self._shown, mark.line + 1, mark.column + 1, message)) from None
        except YAMLError as error:
            line = self._text.encode()[: getattr(error, "position", 0)].count(b"\n") + 1
            raise InputError(Problem(self._shown, line, None, "holds a control character")) from None
        return documents[0] if documents else None

    def _at(self, event: Any, message: str) -> Problem:
        return Problem(self._shown, event.start_mark.line + 1, event.start_mark.column + 1, message)

    def _count(self, event: Any, values: int, depth: int) -> None:
        self._values += values
        self._deepest = max(self._deepest, depth)
        if depth > MAX_DEPTH:
            raise InputError(self._at(event, f"nested deeper than the limit of {MAX_DEPTH} levels"))
        if self._values > MAX_VALUES:
            raise InputError(
                self._at(event, f"more than the limit of {MAX_VALUES:,} values, aliases expanded")
            )

    def _node(self, event: Any, path: KeyPath) -> Any:
        self.places.setdefault(path, (event.start_mark.line + 1, event.start_mark.column + 1))
        if isinstance(event, events.AliasEvent):
            if event.anchor not in self._anchors:
                message = f"the alias `*{event.anchor}` names no finished anchor; if it is text, quote it"
                raise InputError(self._at(event, message))
            value, size, height = self._anchors[event.anchor]
            self._count(event, size, len(path) + height)
            return value
        if event.tag and not event.tag.endswith(":str"):
            self.problems.append(
                self._at(event, f"the tag `{event.tag}` is not read; if it is text, quote it")
            )
        before, outer, self._deepest = self._values, self._deepest, 0
        self._count(event, 1, len(path))
        if isinstance(event, events.ScalarEvent):
            value = self._scalar(event)
        elif isinstance(event, events.SequenceStartEvent):
            value = []
            while not isinstance(item := self._events.get_event(), events.SequenceEndEvent):
                value.append(self._node(item, (*path, len(value))))
        else:
            value = self._mapping(path)
        if event.anchor:
            self._anchors[event.anchor] = (value, self._values - before, self._deepest - len(path))
        self._deepest = max(outer, self._deepest)
        return value

    def _scalar(self, event: Any) -> str | None:
        if event.style == '"':
            written = self._text[event.start_mark.index : event.end_mark.index]
            if mangled := _MANGLED.search(written):
                self.problems.append(self._at(event, f"`{mangled[1]}` would be mangled: {_QUOTING}"))
        if event.style or event.tag:
            return str(event.value)
        if event.value in _NULLS:
            return None
        start = event.start_mark.index
        return AfterBareComma(event.value) if self._text[start - 1 : start] == "," else Plain(event.value)

    def _mapping(self, path: KeyPath) -> dict[str, Any]:
        own: dict[str, Any] = {}
        merged: dict[str, Any] = {}
        while not isinstance(event := self._events.get_event(), events.MappingEndEvent):
            if not isinstance(event, events.ScalarEvent):
                raise InputError(self._at(event, "a key must be plain text; quote text that holds braces"))
            key = str(event.value)
            here = (*path, key)
            if key in own:
                first = self.places[here][0]
                self.problems.append(
                    self._at(event, f"duplicate key `{key}`, first on line {first}; keep one")
                )
            self.places.setdefault(here, (event.start_mark.line + 1, event.start_mark.column + 1))
            value = self._node(self._events.get_event(), here)
            bases = value if isinstance(value, list) else [value]
            if key == "<<" and all(isinstance(base, dict) for base in bases):
                for base in reversed(bases):
                    merged |= base
            else:
                own.setdefault(key, value)
        return merged | own
