"""The style in which TeX sets text, and the declarations that change it."""

from typing import Any, Literal, NamedTuple

from claimtest.readers.manuscripts.latex.tokens import Token, spelling
from claimtest.readers.manuscripts.model import TextRun


class TextStyle(NamedTuple):
    r"""Bold text and bold maths are separate, as in TeX: `\textbf{$1$}` is not printed in bold."""

    math: bool = False
    text_bold: bool = False
    math_bold: bool = False
    bold_version: bool = False
    italic: bool = False
    underline: bool = False
    struck: bool = False
    script: Literal["", "super", "sub"] = ""
    colour: str = ""
    shade: str = ""

    def run(self, text: str) -> TextRun:
        bold = (self.math_bold or self.bold_version) if self.math else self.text_bold
        return TextRun(text, bold, self.italic, self.underline, self.script, self.colour, self.shade)


_DECLARATIONS: dict[str, dict[str, Any]] = {
    r"\bfseries": {"text_bold": True},
    r"\mdseries": {"text_bold": False},
    r"\normalfont": {"text_bold": False, "math_bold": False, "italic": False},
    r"\@@mathbold": {"math_bold": True},
    r"\unboldmath": {"bold_version": False},
    r"\itshape": {"italic": True},
    r"\slshape": {"italic": True},
    r"\upshape": {"italic": False},
    r"\normalcolor": {"colour": ""},
    r"\@@underline": {"underline": True},
    r"\@@struck": {"struck": True},
    r"\@@text": {"math": False},
    r"\@@math": {"math": True},
}


def colour_name(command: Token) -> str:
    return spelling(command.children[0].children[:60])[:60]


def declared_style(node: Token, style: TextStyle) -> TextStyle | None:
    """The style that holds after a node, if it is a declaration."""
    match node.text:
        case r"\boldmath":
            # LaTeX ignores it within maths.
            return style if style.math else style._replace(bold_version=True)
        case r"\@@colour":
            return style._replace(colour="" if colour_name(node) == "black" else colour_name(node))
        case r"\@@shade":
            return style._replace(shade="" if colour_name(node) == "white" else colour_name(node))
        case r"\@@series":
            return style._replace(text_bold="b" in spelling(node.children[0].children[:2]))
        case r"\@@version":
            return style._replace(bold_version=spelling(node.children[0].children[:2]) == "bold")
    changes = _DECLARATIONS.get(node.text)
    return style._replace(**changes) if changes else None
