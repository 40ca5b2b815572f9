"""LaTeX as MathML, which browsers typeset without a script or a font to fetch."""

import re
from contextlib import suppress
from functools import lru_cache
from html import unescape
from xml.etree.ElementTree import Element

from markupsafe import Markup, escape

MAX_LENGTH = 10_000
# A macro can grow without bound as it expands.
_MACROS = re.compile(r"\\(def|let|(re)?new(command|environment)|DeclareMathOperator)(?![a-zA-Z])")
_ENTITY = re.compile(r"&#x[0-9A-Fa-f]{1,6};")
_TAGS = re.compile(
    "math|m(i|n|o|text|space|row|frac|sqrt|root|style|padded|phantom|sub|sup|subsup|under|over|underover|table|tr|td)"
)
_ATTRIBUTES = re.compile(
    "display|displaystyle|scriptlevel|mathvariant|stretchy|fence|form|accent|accentunder|movablelimits|largeop"
    "|linethickness|columnalign"
)
_LENGTHS = re.compile("width|lspace|rspace|minsize|maxsize")
_SHORT_LENGTH = re.compile(r"0|\d(\.\d+)?(em|ex|pt|px)")


@lru_cache(maxsize=4096)
def typeset(latex: str, display: bool = False) -> Markup:
    """Convert LaTeX to MathML. LaTeX that cannot be converted is shown as code."""
    from latex2mathml.converter import convert_to_element

    if len(latex) <= MAX_LENGTH and not _MACROS.search(latex):
        # The converter's exceptions have no common base class, and it raises built-in ones too.
        with suppress(Exception):
            return Markup(_serialise(convert_to_element(latex, display="block" if display else "inline")))
    return Markup("<code>{}</code>").format(latex)


def _serialise(element: Element) -> str:
    """The converter's own serialiser lets HTML, links and styles through, so only known names are kept."""
    if not _TAGS.fullmatch(tag := element.tag):
        raise ValueError(f"browsers do not agree on <{tag}>")
    attributes = "".join(
        f' {name}="{escape(value)}"'
        for name, value in element.attrib.items()
        if _ATTRIBUTES.fullmatch(name) or (_LENGTHS.fullmatch(name) and _SHORT_LENGTH.fullmatch(value))
    )
    text = escape(_ENTITY.sub(lambda found: unescape(found[0]), element.text or ""))
    # Browsers space these as if they were relations, and TeX does not.
    if tag == "mo" and text in ("/", "|", "‖") and "space=" not in attributes:
        attributes += ' lspace="0" rspace="0"'
    return f"<{tag}{attributes}>{text}{''.join(map(_serialise, element))}</{tag}>"
