"""Spell a PDF's characters as a person would type them."""

import re
import unicodedata

UNKNOWN = "\ufffd"
# Holds the index of the second half of a surrogate pair. It has no width, and is dropped from words.
_FILLER = "\u200b"
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")
_NO_CHARACTER = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\uf8ff\ufffe\uffff]")
# Ligatures, and the letters and digits of mathematical alphabets.
_STYLED = re.compile("[\ufb00-\ufb06\u210e\U0001d400-\U0001d7ff]")
# pdfium writes U+0002 for a hyphen at the end of a line.
_SPELLINGS = str.maketrans(
    {"\x02": "-", "\xad": "-", "‐": "-", "‑": "-", "∆": "Δ", "\u2126": "Ω", _FILLER: None}
)
# What TeX's T1 encoding has in place of control characters.
TEX_CODES = {
    0x10: "“",
    0x11: "”",
    0x15: "–",
    0x16: "—",
    0x1B: "ff",
    0x1C: "fi",
    0x1D: "fl",
    0x1E: "ffi",
    0x1F: "ffl",
}
# TeX prints an accent first, and then its letter below it.
_ACCENTS = dict(
    zip("´ˆ˜¯˘˙¨˚˝ˇ", "\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030b\u030c", strict=True)
)
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([a-zA-Zıα-ωΑ-Ω])")


def without_surrogates(text: str) -> str:
    """The same text at the same length, with each surrogate pair as one character and a filler."""
    return _SURROGATE_PAIR.sub(
        lambda pair: pair[0].encode("utf-16", "surrogatepass").decode("utf-16") + _FILLER, text
    )


def plain_characters(text: str) -> str:
    """`text` without ligatures and loose accents. What stands for no character becomes `UNKNOWN`."""
    text = _STYLED.sub(lambda styled: unicodedata.normalize("NFKC", styled[0]), text.translate(_SPELLINGS))
    text = _ACCENTED.sub(
        lambda pair: unicodedata.normalize("NFC", pair[2].replace("ı", "i") + _ACCENTS[pair[1]]), text
    )
    return _NO_CHARACTER.sub(UNKNOWN, text)


def is_accent(text: str) -> bool:
    return text in _ACCENTS
