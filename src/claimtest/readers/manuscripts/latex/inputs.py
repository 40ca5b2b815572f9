r"""`\input`, `\include` and the paper's own style files."""

import posixpath
from itertools import islice

from claimtest.errors import InputError
from claimtest.readers.manuscripts.latex.conditionals import TexConditional
from claimtest.readers.manuscripts.latex.counters import use_class
from claimtest.readers.manuscripts.latex.definitions import DEFINITIONS
from claimtest.readers.manuscripts.latex.expander import MacroExpander, Primitive
from claimtest.readers.manuscripts.latex.folder import OutsideFolderError
from claimtest.readers.manuscripts.latex.limits import MAX_COUNTS, check_nesting
from claimtest.readers.manuscripts.latex.stream import END_OF_FILE, TokenStream
from claimtest.readers.manuscripts.latex.tokens import Token, braced, spelling, spelt, tokenize
from claimtest.readers.manuscripts.model import Place

_DRAWINGS = (".pgf", ".tikz", ".pdf_tex", ".eps_tex", ".pdf_t", ".pstex_t")
_RUN_IN_A_PACKAGE = {r"\newif", r"\else", r"\RequirePackage", r"\usepackage", r"\endinput", END_OF_FILE}


def open_file(tex: MacroExpander, name: str, search_in: str, place: Place) -> None:
    """Put a file's tokens before all that is still to be read."""
    check_nesting(len(tex.open_files), place)
    text = tex.folder.read(name)
    tex.meter.add("reading steps", len(text) // 10, place)
    tokens = list(islice(tokenize(text, name), MAX_COUNTS["tokens after macro expansion"] + 1))
    tex.meter.add("tokens after macro expansion", len(tokens), place)
    tex.open_files.append((name, search_in))
    tex.stream.push([*tokens, Token(END_OF_FILE, place)])


def _close_file(tex: MacroExpander, command: Token) -> None:
    del tex.open_files[max(1, len(tex.open_files) - 1) :]


def _end_input(tex: MacroExpander, command: Token) -> None:
    while tex.stream.peek() not in ("", END_OF_FILE):
        tex.stream.pop()


def _folders(tex: MacroExpander) -> tuple[str, ...]:
    """Where TeX looks; then the top of the paper, where Overleaf looks; then beside the file being read."""
    current, search_in = tex.open_files[-1]
    return search_in, tex.open_files[0][1], "", posixpath.dirname(current)


def _file_name(tex: MacroExpander) -> str:
    tex.stream.skip_spaces()
    if tex.stream.peek() == "{":
        return tex.text_argument().strip('{}"').replace(r"\_", "_")
    name = ""
    while len(name) < 1000 and tex.stream.peek()[:1] not in ("", " ", "\\", "{", "}"):
        name += spelling(tex.stream.single())
    return name.strip('"')


def _input(tex: MacroExpander, command: Token) -> Token | None:
    folders, place = _folders(tex), command.place
    tex.meter.add("inputs", 1, place)
    if command.text.endswith("import"):
        tex.stream.take("*")
        start = folders[0] if command.text == r"\subimport" else folders[1]
        folders = (posixpath.join(start, tex.text_argument()),)
    name = _file_name(tex)
    if name.endswith(_DRAWINGS):
        return Token(r"\@@picture", place)
    try:
        found = tex.folder.find(name, folders)
        if not found or any(found == open_name for open_name, _ in tex.open_files):
            return _not_read(tex, name, "inputs itself" if found else "is missing", place)
        tex.folder.read(found)
    except OutsideFolderError:
        advice = "; if it belongs to the paper, give the folder that holds both"
        return _not_read(tex, name, "is outside the paper's folder", place, advice)
    except InputError as error:
        return _not_read(tex, name, error.problems[0].message, place)
    open_file(tex, found, folders[0], place)
    return None


def _not_read(tex: MacroExpander, name: str, cause: str, place: Place, advice: str = "") -> Token:
    tex.note(place, f"the input `{name}` was not read: it {cause}{advice}")
    tex.stream.push(braced(spelt(f"its input `{name[:200]}` {cause}", place), place))
    return Token(r"\@@missing", place)


def _find_quietly(tex: MacroExpander, name: str, suffixes: tuple[str, ...], place: Place) -> str | None:
    tex.meter.add("inputs", 1, place)
    try:
        return tex.folder.find(name, _folders(tex), suffixes)
    except OutsideFolderError:
        return None


def _if_file_exists(tex: MacroExpander, command: Token) -> None:
    typed, place = tex.expanded(tex.stream.argument()), command.place
    if_so, if_not = tex.stream.argument(), tex.stream.argument()
    if command.text == r"\InputIfFileExists":
        if_so += [Token(r"\input", place), *braced(typed, place)]
    tex.stream.push(if_so if _find_quietly(tex, spelling(typed)[:1000], (".tex", ""), place) else if_not)


def _document_class(tex: MacroExpander, command: Token) -> None:
    tex.stream.optional()
    name = tex.text_argument()
    if not tex.open_documents:
        use_class(tex, name)


def _use_package(tex: MacroExpander, command: Token) -> None:
    options, place = tex.stream.optional(), command.place
    kept: list[Token] = []
    for name in (name.strip() for name in tex.text_argument().split(",")):
        if name not in tex.packages:
            tex.packages.add(name)
            if name == "siunitx" and options:
                kept += [Token(r"\sisetup", place), *braced(options, place)]
            found = _find_quietly(tex, name, (".sty",), place)
            if found and tex.folder.read_if_possible(found):
                kept += _read_package(tex, found, place)
    tex.stream.push(kept)


def _read_package(tex: MacroExpander, name: str, place: Place) -> list[Token]:
    """Take the definitions from a style file, and run nothing else. Returns what must still be read."""
    outer = tex.stream, tex.in_package
    tex.stream, tex.in_package = TokenStream([], tex.meter), True
    kept: list[Token] = []
    with tex.meter.nested(place):
        open_file(tex, name, tex.open_files[-1][1], place)
        while token := tex.stream.pop():
            meaning = tex.meanings.get(token.text)
            if token.text == "{":
                tex.stream.until(("}",))
            elif token.text == r"\sisetup":
                kept += [token, *braced(tex.stream.argument(), place)]
            elif token.text == r"\newcolumntype":
                letter = braced(tex.stream.argument(), place)
                count = [Token("[", place), *(tex.stream.optional() or []), Token("]", place)]
                kept += [token, *letter, *count, *braced(tex.stream.argument(), place)]
            elif (
                token.text in _RUN_IN_A_PACKAGE
                or token.text.endswith(("true", "false"))
                or isinstance(meaning, TexConditional)
                or (meaning is None and token.text.startswith(r"\if"))
                or meaning in DEFINITIONS.values()
            ):
                tex.step(token)
    tex.stream, tex.in_package = outer
    return kept


INPUTS: dict[str, Primitive] = {
    "input include subfile @@input @input expandableinput import subimport": _input,
    "IfFileExists InputIfFileExists": _if_file_exists,
    "endinput": _end_input,
    END_OF_FILE[1:]: _close_file,
    "documentclass": _document_class,
    "usepackage RequirePackage": _use_package,
}
