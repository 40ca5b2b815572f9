r"""`\begin` and `\end`. They leave `\begin{name}` and `\end{name}` in the text, each as one token."""

from claimtest.readers.manuscripts.latex.expander import MacroExpander, Primitive
from claimtest.readers.manuscripts.latex.stream import END_OF_FILE
from claimtest.readers.manuscripts.latex.tokens import Token, braced, spelling

# These hold neither sentences nor tables, and much that only TeX can follow, so they are not expanded.
_PICTURES = {"tikzpicture", "pgfpicture", "picture", "pspicture", "tikzcd", "forest", "overpic"}
_NO_PROSE = {"algorithmic", "thebibliography", "icmlauthorlist"}
_DISPLAYS = {"equation", "align", "alignat", "flalign", "gather", "multline", "eqnarray", "displaymath"}


def _skip_body(tex: MacroExpander, name: str, command: Token) -> bool:
    r"""Remove all up to the environment's `\end`. If this file has none, nothing is removed."""
    skipped: list[Token] = []
    depth = 1
    while depth and tex.stream.peek() != END_OF_FILE and (token := tex.stream.pop()):
        skipped.append(token)
        if token.text in (r"\begin", r"\end") and (argument := tex.stream.optional("{", "}")) is not None:
            skipped += braced(argument, token.place)
            if spelling(argument) == name:
                depth += 1 if token.text == r"\begin" else -1
    tex.meter.add("reading steps", 3 * len(skipped), command.place)
    if depth:
        tex.stream.push(skipped)
    return not depth


def _begin(tex: MacroExpander, command: Token) -> Token | None:
    name, place = tex.text_argument()[:100], command.place
    plain = name.removesuffix("*")
    is_display = plain in _DISPLAYS and tex.text_of(r"\@captype", place) != "table"
    is_left_out = is_display or plain in _NO_PROSE or rf"\@excluded@{name}" in tex.meanings
    if (is_left_out or plain in _PICTURES) and _skip_body(tex, name, command):
        return Token(" " if is_left_out else r"\@@picture", place)
    if name == "document":
        tex.open_documents += 1
    tex.open_group(place)
    openings = [known for known in (rf"\@begin@{name}", "\\" + name) if known in tex.meanings]
    if openings or name in ("bfseries", "itshape", "boldmath"):
        tex.stream.push([Token(openings[0] if openings else "\\" + name, place)])
    # We do not count theorems and the like, so a label in one must not get its section's number.
    tex.define_text(r"\@currentlabel", "?", place)
    tex.define_text(r"\@currentkind", "", place)
    return Token(rf"\begin{{{name}}}", place)


def _end(tex: MacroExpander, command: Token) -> None:
    name, place = tex.text_argument()[:100], command.place
    has_closing = name and rf"\end{name}" in tex.meanings and rf"\@begin@{name}" not in tex.meanings
    closing = [Token(rf"\end{name}", place)] if has_closing else []
    tex.stream.push([*closing, Token(r"\@@end", place), Token(rf"\end{{{name}}}", place)])


def _finish(tex: MacroExpander, command: Token) -> Token | None:
    """End an environment, once the text that its definition puts at the end has been read."""
    ending = tex.stream.pop()
    tex.close_group()
    if ending and ending.text == r"\end{document}":
        tex.open_documents = max(0, tex.open_documents - 1)
        # A file that was input may be a whole document too. Its end is not the paper's.
        while tex.stream.peek() and not (tex.open_documents and tex.stream.peek() == END_OF_FILE):
            tex.stream.pop()
    return ending


def _exclude(tex: MacroExpander, command: Token) -> None:
    tex.define_text(rf"\@excluded@{tex.text_argument()}", "", command.place)


ENVIRONMENTS: dict[str, Primitive] = {
    "begin": _begin,
    "end": _end,
    "@@end": _finish,
    "excludecomment": _exclude,
}
