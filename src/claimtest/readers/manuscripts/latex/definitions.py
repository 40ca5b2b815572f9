r"""The commands with which authors define their own: `\newcommand`, `\def`, `\let` and their kin."""

from collections.abc import Sequence

from claimtest.readers.manuscripts.latex.expander import MacroExpander, Primitive
from claimtest.readers.manuscripts.latex.macros import MacroParameter, TexMacro
from claimtest.readers.manuscripts.latex.stream import TokenStream
from claimtest.readers.manuscripts.latex.tokens import Token, braced, spelling, spelt, template


def _define(tex: MacroExpander, name: str, macro: TexMacro | None, *, everywhere: bool = False) -> None:
    # A thicker rule is usually made of a copy of LaTeX's own `\hline`, whose braces pair up only in TeX.
    if macro and any(token.text == r"\@xhline" for token in macro.body):
        macro = TexMacro(macro.parameters, template(r"\hline"))
    # A style file's internals are beyond us. Left undefined, such a command is at least seen to be unknown.
    if tex.in_package and macro and any("@" in token.text for token in macro.body if token.is_command):
        return
    tex.define(name, macro, everywhere=everywhere)


def _name(tex: MacroExpander) -> str:
    return spelling(tex.stream.argument())


def _latex_parameters(stream: TokenStream) -> tuple[MacroParameter, ...]:
    """The parameters that `[2][default]` gives."""
    count = spelling(stream.optional() or [])
    default = stream.optional()
    parameters = [MacroParameter("m")] * (int(count) if count in list("123456789") else 0)
    if parameters and default is not None:
        parameters[0] = MacroParameter("o", tuple(default))
    return tuple(parameters)


def _xparse_parameters(tex: MacroExpander) -> tuple[MacroParameter, ...] | None:
    """The parameters that `{s O{default} m}` gives, or None if it has kinds that we do not know."""
    stream = TokenStream(tex.stream.argument(), tex.meter)
    parameters = []
    while kind := spelling(stream.single()):
        if kind in ("O", "G"):
            parameters.append(MacroParameter(kind.lower(), tuple(stream.argument())))
        elif kind in ("m", "o", "s", "g"):
            parameters.append(MacroParameter(kind))
        elif kind not in ("+", "!"):
            return None
    return tuple(parameters)


def _parameters(tex: MacroExpander, command: Token) -> tuple[MacroParameter, ...] | None:
    return _xparse_parameters(tex) if "Document" in command.text else _latex_parameters(tex.stream)


def _new_command(tex: MacroExpander, command: Token) -> None:
    tex.stream.take("*")
    name, parameters = _name(tex), _parameters(tex, command)
    body = tuple(tex.stream.argument())
    if not (command.text.lower().startswith(r"\provide") and name in tex.meanings):
        _define(tex, name, None if parameters is None else TexMacro(parameters, body))


def _new_environment(tex: MacroExpander, command: Token) -> None:
    tex.stream.take("*")
    name, parameters = _name(tex), _parameters(tex, command)
    opening, closing = tuple(tex.stream.argument()), tuple(tex.stream.argument())
    if parameters is not None and "\\" + name not in tex.fixed:
        _define(tex, "\\" + name, TexMacro(parameters, opening))
        _define(tex, r"\end" + name, TexMacro((), closing))


def _tex_parameters(pattern: Sequence[Token]) -> tuple[MacroParameter, ...]:
    """The parameters that `(#1,#2)#3` gives."""
    delimiters: list[list[str]] = [[]]
    tokens = iter(pattern)
    for token in tokens:
        if token.text != "#":
            delimiters[-1].append(token.text)
        elif next(tokens, None):
            delimiters.append([])
    prefix, *endings = map(tuple, delimiters)
    parameters = [MacroParameter("u" if ending else "m", None, ending) for ending in endings]
    return (MacroParameter("x", None, prefix), *parameters) if prefix else tuple(parameters)


def _def(tex: MacroExpander, command: Token) -> None:
    name = spelling(tex.stream.single())
    pattern = tex.stream.until(("{",))
    if pattern is None:
        return
    body = tex.stream.until(("}",)) or []
    everywhere = tex.next_is_global or command.text in (r"\gdef", r"\xdef")
    if command.text in (r"\edef", r"\xdef") and not tex.in_package:
        body = tex.expanded(body)
    _define(tex, name, TexMacro(_tex_parameters(pattern), tuple(body)), everywhere=everywhere)


def _let(tex: MacroExpander, command: Token) -> None:
    name = _name(tex)
    tex.stream.take("=")
    for other in (tex.stream.single() if command.text == r"\let" else tex.stream.argument())[:1]:
        tex.define(name, tex.meanings.get(other.text, other))


def _global(tex: MacroExpander, command: Token) -> None:
    tex.next_is_global = tex.stream.peek() in (r"\def", r"\edef", r"\let", r"\long", r"\expandafter")


def _math_operator(tex: MacroExpander, command: Token) -> None:
    tex.stream.take("*")
    _define(tex, _name(tex), TexMacro((), tuple(tex.stream.argument())))


def _paired_delimiter(tex: MacroExpander, command: Token) -> None:
    name, left, right = _name(tex), tex.stream.argument(), tex.stream.argument()
    _define(tex, name, TexMacro(tuple(map(MacroParameter, "som")), (*left, *template("#3"), *right)))


def _new_length(tex: MacroExpander, command: Token) -> None:
    tex.define(_name(tex), TexMacro((MacroParameter("d"),), ()))


def _new_column_type(tex: MacroExpander, command: Token) -> Token:
    """Pass the definition on to where columns are read. Its body is the group that follows."""
    letter, count = tex.stream.argument(), len(_latex_parameters(tex.stream))
    place = command.place
    tex.stream.push([*braced(letter, place), *braced(spelt(str(count), place), place)])
    return Token(r"\@@columntype", place)


def _csname(tex: MacroExpander, command: Token) -> None:
    tex.stream.push([Token(tex.built_name(), command.place)])


def _expand_after(tex: MacroExpander, command: Token) -> None:
    first, second = tex.stream.pop(), tex.stream.pop()
    if second and second.is_command:
        with tex.meter.nested(command.place):
            second = tex.step(second)
    tex.stream.push([token for token in (first, second) if token])


def _no_expand(tex: MacroExpander, command: Token) -> Token | None:
    return tex.stream.pop() if tex.stream.peek().startswith("\\") else None


def _skip_expl3(tex: MacroExpander, command: Token) -> None:
    tex.stream.until((r"\ExplSyntaxOff",))


DEFINITIONS: dict[str, Primitive] = {
    "newcommand renewcommand providecommand DeclareRobustCommand newrobustcmd renewrobustcmd": _new_command,
    "NewDocumentCommand RenewDocumentCommand DeclareDocumentCommand ProvideDocumentCommand": _new_command,
    "NewExpandableDocumentCommand": _new_command,
    "newenvironment renewenvironment NewDocumentEnvironment RenewDocumentEnvironment": _new_environment,
    "def gdef edef xdef": _def,
    "let LetLtxMacro NewCommandCopy": _let,
    "global": _global,
    "DeclareMathOperator": _math_operator,
    "DeclarePairedDelimiter": _paired_delimiter,
    "newlength newdimen newskip": _new_length,
    "newcolumntype": _new_column_type,
    "csname": _csname,
    "expandafter": _expand_after,
    "noexpand": _no_expand,
    "ExplSyntaxOn": _skip_expl3,
}
