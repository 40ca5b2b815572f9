"""Read a page with pdfium, and group its characters into words."""

import ctypes
import math
import re
from itertools import islice, pairwise, repeat
from typing import Any

import pypdfium2
import pypdfium2.raw as pdfium

from claimtest.readers.manuscripts.limits import UnreadablePaperError
from claimtest.readers.manuscripts.pdf import limits
from claimtest.readers.manuscripts.pdf.characters import (
    TEX_CODES,
    UNKNOWN,
    is_accent,
    plain_characters,
    without_surrogates,
)
from claimtest.readers.manuscripts.pdf.fonts import FontTraits, describe_font, with_digit_width
from claimtest.readers.manuscripts.pdf.graphics import (
    address,
    bounds_of,
    check_count,
    colour_of,
    read_graphics,
)
from claimtest.readers.manuscripts.pdf.page import ASCENT, DESCENT, PrintedPage, Typeface, Word, from_pdf

# pdfium writes U+0002 for a hyphen at the end of a line, and no line break after it.
_TOKEN = re.compile(r"[^ \r\n\t\xa0\x02]+\x02?|\x02")
_DIGIT = re.compile(r"\d")
_AS_WIDE_AS_DIGIT = re.compile(r"[0-9o]")
_UNUSUAL = re.compile(r"[^ -~]")
_BOLD_DIGIT = re.compile("[\U0001d7ce-\U0001d7d7\U0001d7ec-\U0001d7f5]")
# A wider gap than this, as a share of the font's size, is a space.
SPACE = 0.14

# The same pdfium function, giving a plain number: it is called for most characters.
_object_at = ctypes.cast(
    pdfium.FPDFText_GetTextObject, ctypes.CFUNCTYPE(ctypes.c_void_p, pdfium.FPDF_TEXTPAGE, ctypes.c_int)
)


def read_page(source: pypdfium2.PdfPage, number: int) -> PrintedPage:
    page = PrintedPage(number, from_pdf(source.get_bbox()))
    check_count(pdfium.FPDFPage_CountObjects(source.raw), page)
    text_page = source.get_textpage()
    text = _characters(text_page, number)
    objects = read_graphics(source.raw, page, open_insets="Table" in text or "TABLE" in text)
    page.words = _WordReader(text_page.raw, text, objects).read()
    return page


def _characters(text_page: pypdfium2.PdfTextPage, number: int) -> str:
    """The page's text, with exactly one character for each of pdfium's indices."""
    count = text_page.count_chars()
    if count > limits.MAX_PAGE_CHARACTERS:
        raise UnreadablePaperError(
            f"page {number} has {count:,} characters, and the limit is {limits.MAX_PAGE_CHARACTERS:,}"
        )
    codes = map(pdfium.FPDFText_GetUnicode, repeat(text_page.raw), range(count))
    return without_surrogates("".join([chr(code) if code < 0x110000 else UNKNOWN for code in codes]))


def _with_accents_on_letters(words: list[Word]) -> list[Word]:
    """Give each accent that is a word of its own to the letter below it."""
    loose = set()
    for accent, word in pairwise(words):
        if is_accent(accent.text) and word.text[0].isalpha() and accent.shared_width(word) > 0:
            word.text = plain_characters(accent.text + word.text)
            loose.add(accent)
    return [word for word in words if word not in loose]


class _WordReader:
    """The words of one page. Asking pdfium is what takes time, so each answer is asked for once."""

    def __init__(self, handle: Any, text: str, objects: list[Any]) -> None:
        self.handle = handle
        self.text = text
        self.objects = objects
        self.ranks = {address(item): rank for rank, item in enumerate(objects)}
        self.faces: dict[int, Typeface | None] = {}
        # By the address of each font, and of each piece of text.
        self.fonts: dict[int, FontTraits] = {}
        self.traits: dict[int, FontTraits] = {}
        self.x, self.y, self.rect = ctypes.c_double(), ctypes.c_double(), pdfium.FS_RECTF()

    def read(self) -> list[Word]:
        words: list[Word] = []
        for token in _TOKEN.finditer(self.text):
            first, last = token.start(), token.end() - 1
            owner = _object_at(self.handle, first)
            if first == last or (owner == _object_at(self.handle, last) and not _DIGIT.search(token[0])):
                if word := self._word(first, last, owner):
                    # pdfium puts no space where the text jumps back to the left, so the word ends before it starts.
                    words += [word] if word.left < word.right else self._split(first, last)
            else:
                words += self._split(first, last)
        words.sort(key=lambda word: word.order)
        self._mark_overprinted(words)
        return _with_accents_on_letters(words)

    def _split(self, first: int, last: int) -> list[Word]:
        """Look at each character, where the typeface changes or the digits of two cells may have met."""
        words: list[Word] = []
        previous = None
        for index in range(first, last + 1):
            owner = _object_at(self.handle, index)
            if not (word := self._word(index, index, owner)):
                continue
            if owner == previous and -0.3 < (word.left - words[-1].right) / word.face.size < SPACE:
                words[-1].text += word.text
                words[-1].right = word.right
            else:
                words.append(word)
            previous = owner
        return words

    def _word(self, first: int, last: int, owner: int | None) -> Word | None:
        if owner is None:
            return None
        if owner not in self.faces:
            self.faces[owner] = self._typeface(first, inset=owner not in self.ranks)
        if not (face := self.faces[owner]):
            return None
        pdfium.FPDFText_GetCharOrigin(self.handle, first, self.x, self.y)
        pdfium.FPDFText_GetLooseCharBox(self.handle, last, self.rect)
        x, y, rect = self.x.value, self.y.value, self.rect
        if face.turn == 0:
            left, right, baseline = x, rect.right, -y
        else:
            origin = from_pdf((x, y, x, y), face.turn)
            left, baseline = origin.left, origin.top
            right = from_pdf((rect.left, rect.bottom, rect.right, rect.top), face.turn).right
        text = self.text[first : last + 1]
        traits = self.traits[owner]
        if traits.signs is not None:
            text = "".join(traits.signs.get(c, UNKNOWN if c.isascii() and c.isalnum() else c) for c in text)
        elif traits.is_bitmap:
            text = text.translate(TEX_CODES)
        elif text.isdigit() and pdfium.FPDFText_HasUnicodeMapError(self.handle, first):
            text = UNKNOWN
        if _UNUSUAL.search(text):
            face = face._replace(bold=True) if _BOLD_DIGIT.search(text) else face
            if not (text := plain_characters(text)):
                return None
        order = self.ranks.get(owner, len(self.ranks)) * limits.MAX_PAGE_CHARACTERS + first
        top, bottom = baseline - ASCENT * face.size, baseline + DESCENT * face.size
        return Word(left, top, max(left, right), bottom, text, baseline, face, order)

    def _typeface(self, index: int, *, inset: bool) -> Typeface | None:
        """How the character at `index` is set; None if it cannot be seen."""
        item = pdfium.FPDFText_GetTextObject(self.handle, index)
        mode = pdfium.FPDFTextObj_GetTextRenderMode(item)
        matrix = pdfium.FS_MATRIX()
        pdfium.FPDFText_GetMatrix(self.handle, index, matrix)
        stretch = math.hypot(matrix.a, matrix.b)
        height = abs(matrix.a * matrix.d - matrix.b * matrix.c) / stretch if stretch else 0
        nominal_size = abs(pdfium.FPDFText_GetFontSize(self.handle, index))
        size = nominal_size * height
        if mode == pdfium.FPDF_TEXTRENDERMODE_INVISIBLE or not 0.5 < size < 1000:
            return None
        font = pdfium.FPDFTextObj_GetFont(item)
        if (key := address(font)) not in self.fonts:
            self.fonts[key] = describe_font(font)
            if self.fonts[key].is_bitmap and (width := self._width_of_digit(key, index)):
                self.fonts[key] = with_digit_width(self.fonts[key], width / nominal_size, nominal_size)
        traits = self.traits[address(item)] = self.fonts[key]
        colour = colour_of(pdfium.FPDFPageObj_GetFillColor, item)
        # Headers that slant upwards count as running upwards.
        angle = math.degrees(math.atan2(matrix.b, matrix.a))
        return Typeface(
            size=round(size, 2),
            turn=1 if 15 < angle < 90 else round(angle / 90) % 4,
            # A font with no bold face is made bold by drawing its outline as well.
            bold=traits.bold or mode == pdfium.FPDF_TEXTRENDERMODE_FILL_STROKE,
            italic=traits.italic,
            monospaced=traits.monospaced,
            colour="" if colour == "#000000" else colour,
            space=traits.space,
            inset=inset,
        )

    def _width_of_digit(self, font: int, start: int) -> float:
        """The unscaled width of a digit, or of an o, that is in this font and close to the index `start`."""
        for found in islice(_AS_WIDE_AS_DIGIT.finditer(self.text, start), 300):
            item = pdfium.FPDFText_GetTextObject(self.handle, found.start())
            if item and address(pdfium.FPDFTextObj_GetFont(item)) == font:
                matrix, rect = pdfium.FS_MATRIX(), self.rect
                pdfium.FPDFText_GetMatrix(self.handle, found.start(), matrix)
                pdfium.FPDFText_GetLooseCharBox(self.handle, found.start(), rect)
                width = rect.right - rect.left if abs(matrix.a) > abs(matrix.b) else rect.top - rect.bottom
                return width / (math.hypot(matrix.a, matrix.b) or 1)
        return 0.0

    def _mark_overprinted(self, words: list[Word]) -> None:
        """Make bold the words that are printed several times, slightly apart. pdfium gives only one copy."""
        copies = [item for item in self.objects if address(item) not in self.faces]
        by_rank: dict[int, list[Word]] = {}
        for word in words if copies else ():
            by_rank.setdefault(word.order // limits.MAX_PAGE_CHARACTERS, []).append(word)
        for item in copies:
            bounds, rank = bounds_of(item), self.ranks[address(item)]
            if bounds[2] - bounds[0] < 0.3 or bounds[3] - bounds[1] < 0.3:
                continue  # Only spaces.
            for near in range(rank - 12, rank + 3):
                for word in by_rank.get(near, ()):
                    copy = from_pdf(bounds, word.face.turn)
                    if copy.left < word.centre < copy.right and copy.shared_height(word) > 0:
                        word.face = word.face._replace(bold=True)
