"""Tell bold, italic and monospaced fonts from their names and descriptions."""

import ctypes
import re
from typing import Any, NamedTuple

import pypdfium2.raw as pdfium

# TeX's fonts say it in a code: CMBX10, CMSSBX10, CMMIB10, SFBX1000, rtxb, LinLibertineTB.
_BOLD = re.compile(
    r"bold|black|heavy|demi(?!light)|-medi(?!um)|[-,.]bd?i?$"
    r"|^(cm|sf|ec|tc)(bx|b\d|ssbx|sx|mib|bsy|rb|bi|bl|xc|so)|^eu[frs]b|^r?[tp]xb|^n(ew)?[tp]xb"
    r"|^lin(libertine|biolinum)[to]?[bz]",
    re.IGNORECASE,
)
_NOT_BOLD = re.compile(
    r"regu|light|book(?!man)|[-,]roma|-ital|^(cm|sf|ec|tc)[a-z]+\d+$|^ms[ab]m|symbol|dingbat", re.IGNORECASE
)
_ITALIC = re.compile(
    r"ital|obli|slant|-(bold)?it$|^(cm|sf|ec)(ti|sl|bxti|bxsl|bi|ssi)\d|^linlibertine[to]?[bz]?i$",
    re.IGNORECASE,
)
# Formulas are set in italics by default, which is no emphasis.
_MATHS = re.compile(r"math|^cm(mi|sy|bsy|ex)|[tp]xb?(mi|sy)|symbol|^ms[ab]m", re.IGNORECASE)
_MONOSPACED = re.compile(r"mono|nimbusmon|courier|consol|typewriter|^(cm|sf|ec)i?tt|xtt", re.IGNORECASE)

# pdfium works the weight out from the thickness of a font's stems: text faces reach 450, and bold ones 540.
_BOLD_WEIGHT = 520
_FIXED_PITCH_FLAG = 1
_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18


class FontTraits(NamedTuple):
    bold: bool
    italic: bool
    monospaced: bool


def describe_font(font: Any) -> FontTraits:
    """The traits of a pdfium font. Its name decides where it is clear, and otherwise its weight."""
    buffer = ctypes.create_string_buffer(256)
    pdfium.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    flags = max(pdfium.FPDFFont_GetFlags(font), 0)
    heavy = pdfium.FPDFFont_GetWeight(font) >= _BOLD_WEIGHT or bool(flags & _FORCE_BOLD_FLAG)
    slanted = bool(_ITALIC.search(name) or flags & _ITALIC_FLAG)
    return FontTraits(
        bold=bool(_BOLD.search(name)) or (heavy and not _NOT_BOLD.search(name)),
        italic=slanted and not _MATHS.search(name),
        monospaced=bool(_MONOSPACED.search(name) or flags & _FIXED_PITCH_FLAG),
    )
