"""Number tables, figures and sections as LaTeX would."""

import re

from claimtest.readers.manuscripts.latex.expander import MacroExpander, Primitive
from claimtest.readers.manuscripts.latex.macros import MacroParameter, TexMacro
from claimtest.readers.manuscripts.latex.tokens import Token, braced, spelling, spelt, template, tokenize
from claimtest.readers.manuscripts.model import Place

_ROMAN = {"m": 1000, "cm": 900, "d": 500, "cd": 400, "c": 100, "xc": 90, "l": 50, "xl": 40}
_ROMAN |= {"x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}

_PLAIN_LABEL = TexMacro((MacroParameter("m"),), template("#1"))

# How each counter is printed in the article class.
FORMATS = {
    "table": r"\arabic{table}",
    "figure": r"\arabic{figure}",
    "chapter": r"\arabic{chapter}",
    "section": r"\arabic{section}",
    "subsection": r"\thesection.\arabic{subsection}",
    "subsubsection": r"\thesubsection.\arabic{subsubsection}",
}


def _set_format(tex: MacroExpander, counter: str, source: str) -> None:
    tex.define(rf"\the{counter}", TexMacro((), tuple(tokenize(source))), everywhere=True)


def use_class(tex: MacroExpander, name: str) -> None:
    """Follow the document classes that number tables in their own way."""
    if re.fullmatch(r"IEEEtran|ieeeconf|revtex[-\d]*", name):
        _set_format(tex, "table", r"\Roman{table}")
    if name in ("report", "book", "scrreprt", "scrbook", "memoir"):
        for counter in ("section", "table", "figure"):
            _count_within(tex, counter, "chapter")


def _count_within(tex: MacroExpander, counter: str, outer: str) -> None:
    tex.counted_within[counter] = outer
    _set_format(tex, counter, rf"\the{outer}.\arabic{{{counter}}}")


def _within(tex: MacroExpander, command: Token) -> None:
    keeps_format = tex.stream.take("*") or command.text == r"\@addtoreset"
    counter, outer = tex.text_argument(), tex.text_argument()
    if counter not in FORMATS or outer not in FORMATS:
        return
    if command.text == r"\counterwithout":
        tex.counted_within.pop(counter, None)
        _set_format(tex, counter, FORMATS[counter])
    elif keeps_format:
        tex.counted_within[counter] = outer
    else:
        _count_within(tex, counter, outer)


def _appendix(tex: MacroExpander, command: Token) -> None:
    top = "chapter" if tex.counters.get("chapter") else "section"
    tex.counters[top] = 0
    _set_format(tex, top, rf"\Alph{{{top}}}")


def _new_counter(tex: MacroExpander, command: Token) -> None:
    counter = tex.text_argument()[:40]
    tex.stream.optional()
    tex.counters[counter] = 0
    _set_format(tex, counter, rf"\arabic{{{counter}}}")


def _set_counter(tex: MacroExpander, command: Token) -> None:
    counter, amount = tex.text_argument(), tex.text_argument()
    if re.fullmatch(r"[-+]?[0-9]{1,9}", amount):
        start = tex.counters.get(counter, 0) if command.text == r"\addtocounter" else 0
        tex.counters[counter] = start + int(amount)
    elif counter == "table":
        tex.note(command.place, "the table counter is set in a way that was not followed; numbers may be off")


def _step(tex: MacroExpander, counter: str) -> None:
    tex.counters[counter] = tex.counters.get(counter, 0) + 1
    tex.counters |= {inner: 0 for inner, outer in tex.counted_within.items() if outer == counter}


def _make_current(tex: MacroExpander, counter: str, place: Place) -> list[Token]:
    r"""Let the next `\label` point at this counter, and return the number that it prints."""
    number = tex.expanded([Token(rf"\the{counter}", place)]) if rf"\the{counter}" in tex.meanings else []
    tex.define(r"\@currentlabel", TexMacro((), tuple(number or spelt("?", place))))
    tex.define_text(r"\@currentkind", counter[:40], place)
    return number


def _step_counter(tex: MacroExpander, command: Token) -> None:
    counter = tex.text_argument()
    _step(tex, counter)
    if command.text == r"\refstepcounter":
        _make_current(tex, counter, command.place)


def _caption(tex: MacroExpander, command: Token) -> Token:
    place = command.place
    unnumbered = tex.stream.take("*")
    tex.stream.optional()
    text, kind = tex.stream.argument(), tex.text_of(r"\@captype", place)[:40]
    number: list[Token] = []
    if kind in ("table", "figure") and not unnumbered:
        if r"\@continued" not in tex.meanings:
            _step(tex, kind)
        number = _make_current(tex, kind, place)
        if kind == "table" and r"\@tablelabel" in tex.meanings:
            number = tex.expanded([Token(r"\@tablelabel", place), *braced(number, place)])
    tex.stream.push([*braced(spelt(kind, place), place), *braced(number, place), *braced(text, place)])
    return Token(r"\@@caption", place)


def _caption_setup(tex: MacroExpander, command: Token) -> None:
    tex.stream.take("*")
    scope, options = spelling(tex.stream.optional() or []), spelling(tex.stream.argument())
    if kind := re.search(r"\btype\s?=\s?(table|figure)", options):
        tex.define_text(r"\@captype", kind[1], command.place)
    if scope in ("", "table") and (label := re.search(r"\blabelformat\s?=\s?([\w-]+)", options)):
        tex.define(r"\@tablelabel", tex.meanings.get(rf"\@label@{label[1]}", _PLAIN_LABEL))


def _label_format(tex: MacroExpander, command: Token) -> None:
    """Keep the letters that a format such as `#1 S#2` puts before the number."""
    name, body = tex.text_argument(), spelling(tex.stream.argument())
    if prefix := re.search(r"(?<![A-Za-z])[A-Z]{1,2}[.-]?(?=#2)", body):
        tex.define(rf"\@label@{name}", TexMacro(_PLAIN_LABEL.parameters, template(prefix[0] + "#1")))


def _roman(number: int) -> str:
    text = ""
    number = min(max(number, 0), 4000)
    for letters, worth in _ROMAN.items():
        times, number = divmod(number, worth)
        text += letters * times
    return text


def _print_counter(tex: MacroExpander, command: Token) -> None:
    number, style = tex.counters.get(tex.text_argument(), 0), command.text[1:]
    text = str(number)
    if style.lower() == "roman":
        text = _roman(number)
    elif style.lower() == "alph":
        text = chr(ord("a") + number - 1) if 0 < number <= 26 else ""
    tex.stream.push(spelt(text.upper() if style[0].isupper() else text, command.place))


def _roman_numeral(tex: MacroExpander, command: Token) -> None:
    digits = ""
    tex.stream.skip_spaces()
    while tex.stream.peek() in list("0123456789") and len(digits) < 4:
        digits += spelling(tex.stream.single())
    tex.stream.push(spelt(_roman(int(digits or 0)), command.place))


def _character(tex: MacroExpander, command: Token) -> None:
    r"""`\char65`, `\char"41`, `\char'101` and ``\char`\A`` all print A."""
    if tex.stream.take("`"):
        character = spelling(tex.stream.single()).strip()[-1:]
    else:
        base = 16 if tex.stream.take('"') else 8 if tex.stream.take("'") else 10
        digits, allowed = "", "0123456789ABCDEF"[:base]
        tex.stream.skip_spaces()
        while tex.stream.peek() and tex.stream.peek()[0] in allowed and len(digits) < 4:
            digits += spelling(tex.stream.single())
        character = chr(int(digits or "0", base))
    if tex.stream.peek() == " ":
        tex.stream.pop()
    tex.stream.push(spelt(character if character.isprintable() else "?", command.place))


COUNTERS: dict[str, Primitive] = {
    "newcounter": _new_counter,
    "setcounter addtocounter": _set_counter,
    "stepcounter refstepcounter": _step_counter,
    "counterwithin numberwithin counterwithout @addtoreset": _within,
    "arabic value roman Roman alph Alph": _print_counter,
    "romannumeral": _roman_numeral,
    "char": _character,
    "@@appendix": _appendix,
    "caption": _caption,
    "captionsetup": _caption_setup,
    "DeclareCaptionLabelFormat": _label_format,
}
