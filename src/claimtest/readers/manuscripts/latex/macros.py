"""A macro: the arguments that it takes, and the tokens that it stands for."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from claimtest.readers.manuscripts.latex.limits import WorkMeter
from claimtest.readers.manuscripts.latex.stream import TokenStream
from claimtest.readers.manuscripts.latex.tokens import Token
from claimtest.readers.manuscripts.model import Place

NO_VALUE = r"\NoValue"
_BRACKETS = {"o": ("[", "]"), "p": ("(", ")"), "g": ("{", "}")}
_NUMBERS = {str(index + 1): index for index in range(9)}


class MacroParameter(NamedTuple):
    """One argument of a macro. Its `kind` is a letter:

    m: mandatory. o, p, g: optional, in `[]`, `()` or `{}`. s: a star. d: a length. b: all before a brace.
    r: the size of a rule. u: all up to `delimiter`. x: `delimiter` itself, which does not count as an argument.
    """

    kind: str
    default: tuple[Token, ...] | None = None
    delimiter: tuple[str, ...] = ()


@dataclass(frozen=True)
class TexMacro:
    parameters: tuple[MacroParameter, ...]
    body: tuple[Token, ...]

    def expand(self, stream: TokenStream, place: Place, meter: WorkMeter) -> None:
        """Take the arguments from the stream, and put the body there in their place."""
        meter.add("macro calls", 1, place)
        arguments = []
        for parameter in self.parameters[:10]:
            argument = _argument(stream, parameter, place)
            if parameter.kind != "x":
                arguments.append(argument)
        stream.push(substitute(self.body, arguments, place, meter))


def _argument(stream: TokenStream, parameter: MacroParameter, place: Place) -> Sequence[Token]:
    if parameter.kind == "m":
        return stream.argument()
    if parameter.kind == "s":
        return [Token(r"\BooleanTrue" if stream.take("*") else r"\BooleanFalse", place)]
    if parameter.kind == "d":
        stream.skip_length()
        return []
    if parameter.kind == "r":
        while any(stream.take(keyword) for keyword in ("width", "height", "depth")):
            stream.skip_length()
        return []
    if parameter.kind == "b":
        before = stream.until(("{",))
        stream.push([] if before is None else [Token("{", place)])
        return before or []
    if parameter.kind in _BRACKETS:
        given = stream.optional(*_BRACKETS[parameter.kind])
        if given is not None:
            return given
        return [Token(NO_VALUE, place)] if parameter.default is None else parameter.default
    found = stream.until(parameter.delimiter)
    return [Token(r"\@@unmatched", place)] if found is None else found


def substitute(
    body: Sequence[Token], arguments: Sequence[Sequence[Token]], place: Place, meter: WorkMeter
) -> list[Token]:
    """`body` with its `#1` to `#9` filled in. Its own tokens get the place of the call."""
    meter.add("tokens after macro expansion", len(body), place)
    result: list[Token] = []
    after_hash = False
    for token in body:
        if after_hash and _NUMBERS.get(token.text, 9) < min(9, len(arguments)):
            argument = arguments[_NUMBERS[token.text]]
            meter.add("tokens after macro expansion", len(argument), place)
            result[-1:] = argument
        elif not (after_hash and token.text == "#"):
            children = substitute(token.children, arguments, place, meter) if token.children else ()
            result.append(Token(token.text, place, tuple(children)))
        after_hash = token.text == "#" and not after_hash
    return result
