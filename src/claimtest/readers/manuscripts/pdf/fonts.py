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
_COMPUTER_MODERN = re.compile(r"(cm|sf|ec)[a-z]+\d|lm(roman|sans)|$", re.IGNORECASE)
_MONOSPACED = re.compile(r"mono|nimbusmon|courier|consol|typewriter|^(cm|sf|ec)i?tt|xtt", re.IGNORECASE)

# pdfium works the weight out from the thickness of a font's stems: text faces reach 450, and bold ones 540.
_BOLD_WEIGHT = 520
_FIXED_PITCH_FLAG = 1
_ITALIC_FLAG = 1 << 6
_FORCE_BOLD_FLAG = 1 << 18


# Fonts of signs often give the letter or digit that has the same code: a tick reads as "3".
_SIGN_FONTS = {
    re.compile("dingbat", re.IGNORECASE): {"3": "✓", "4": "✓", "5": "✗", "6": "✗", "7": "✗", "8": "✗"},
    re.compile("^msam", re.IGNORECASE): {"X": "✓", "6": "≤", ">": "≥"},
    re.compile("^cmex|^lmmathex|xex|wasy|bbding|awesome|marvosym|wingding", re.IGNORECASE): {},
}
# TeX's bitmap fonts have no name and no weight. For each least size, the width of a digit above which one is bold.
_BOLD_DIGIT_WIDTHS = ((9.5, 0.545), (8.5, 0.555), (7.5, 0.572), (6.5, 0.61), (5.5, 0.66), (0, 0.73))


class FontTraits(NamedTuple):
    bold: bool
    italic: bool
    monospaced: bool
    space: float
    # One of TeX's bitmap fonts, which give each character only by its code.
    is_bitmap: bool
    # What the letters and digits stand for, in a font of signs.
    signs: dict[str, str] | None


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
        space=_width_of_space(font, name),
        is_bitmap=not name,
        signs=next((signs for pattern, signs in _SIGN_FONTS.items() if pattern.search(name)), None),
    )


def _width_of_space(font: Any, name: str) -> float:
    """TeX writes no spaces, so its fonts may have none. In Computer Modern it follows from the width of an o."""
    is_computer_modern = bool(_COMPUTER_MODERN.match(name))
    width = ctypes.c_float()
    pdfium.FPDFFont_GetGlyphWidth(font, ord("o" if is_computer_modern else " "), 1.0, width)
    if is_computer_modern:
        return _computer_modern_space(width.value or 0.5) + (0.02 if _ITALIC.search(name) else 0)
    return width.value if 0.15 < width.value < 0.4 else 0.25


def with_digit_width(traits: FontTraits, width: float, nominal_size: float) -> FontTraits:
    """The traits of a bitmap font, given the width of its digits as a share of its size."""
    bold = width > next(limit for least, limit in _BOLD_DIGIT_WIDTHS if nominal_size >= least)
    return traits._replace(bold=bold, space=_computer_modern_space(width))


def _computer_modern_space(digit_width: float) -> float:
    return 0.331 + 0.76 * (digit_width - 0.5)
