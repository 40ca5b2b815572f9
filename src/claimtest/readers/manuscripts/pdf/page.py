"""What is printed on a page, and the geometry that the rest of the PDF reader shares.

Text may run in four directions, its `turn`: 0 rightwards, 1 upwards, 2 leftwards and 3 downwards.
Each turn has coordinates of its own, in points, in which x follows the text and y grows down the lines.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from claimtest.readers.manuscripts.model import Place

PdfBox = tuple[float, float, float, float]

# How far letters reach above and below their baseline, as shares of the font's size.
ASCENT = 0.72
DESCENT = 0.2


@dataclass(slots=True, eq=False)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        """Halfway from left to right."""
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        """Halfway from top to bottom."""
        return (self.top + self.bottom) / 2

    def shared_width(self, other: "Box") -> float:
        """How much of their width two boxes share; negative for the gap between them."""
        return min(self.right, other.right) - max(self.left, other.left)

    def shared_height(self, other: "Box") -> float:
        """How much of their height two boxes share; negative for the gap between them."""
        return min(self.bottom, other.bottom) - max(self.top, other.top)

    def holds(self, other: "Box", margin: float = 0.0) -> bool:
        """Whether the midpoint of `other` is in this box."""
        return (
            self.top - margin <= (other.top + other.bottom) / 2 <= self.bottom + margin
            and self.left - margin <= (other.left + other.right) / 2 <= self.right + margin
        )


class Typeface(NamedTuple):
    """How a piece of text is set."""

    size: float
    turn: int = 0
    bold: bool = False
    italic: bool = False
    monospaced: bool = False
    colour: str = ""
    # The width of a space that is not stretched, as a share of the size.
    space: float = 0.25
    # Part of an included graphic, and not of the page's own text.
    inset: bool = False


@dataclass(slots=True, eq=False)
class Word(Box):
    """Characters of one typeface with no space between them. `order` is their place in the file."""

    text: str
    baseline: float
    face: Typeface
    order: int


@dataclass(slots=True, eq=False)
class Shade(Box):
    colour: str


@dataclass(slots=True, eq=False)
class PrintedPage:
    """A page. Each word is in the coordinates of its own turn, and all else in those of `turn`."""

    number: int
    bounds: Box
    turn: int = 0
    words: list[Word] = field(default_factory=list)
    # Straight lines, as thin boxes.
    strokes: list[Box] = field(default_factory=list)
    inset_strokes: list[Box] = field(default_factory=list)
    shades: list[Shade] = field(default_factory=list)
    # Images and included graphics.
    pictures: list[Box] = field(default_factory=list)
    # Curves and slanted lines.
    drawings: list[Box] = field(default_factory=list)

    @property
    def is_scan(self) -> bool:
        """Whether pictures fill the page. Text that was recognised in a scan is invisible, and is not read."""
        covered = sum(picture.width * picture.height for picture in self.pictures)
        return covered > 0.7 * self.bounds.width * self.bounds.height and len(self.words) < 30

    @property
    def is_blank(self) -> bool:
        return not (self.words or self.pictures or self.drawings or self.strokes)

    def place(self, box: Box) -> Place:
        left, bottom, right, top = to_pdf(box, self.turn)
        return Place(page=self.number, box=(round(left, 1), round(bottom, 1), round(right, 1), round(top, 1)))

    def turned(self, turn: int) -> "PrintedPage":
        """The page as it is seen by someone who reads the text of `turn`."""
        if turn == self.turn:
            return self

        def move(box: Box) -> Box:
            return from_pdf(to_pdf(box, self.turn), turn)

        return replace(
            self,
            turn=turn,
            bounds=move(self.bounds),
            strokes=[move(box) for box in self.strokes],
            inset_strokes=[move(box) for box in self.inset_strokes],
            shades=[Shade(*edges(move(shade)), shade.colour) for shade in self.shades],
            pictures=[move(box) for box in self.pictures],
            drawings=[move(box) for box in self.drawings],
        )

    def box_of(self, word: Word) -> Box:
        """Where a word lies in this page's coordinates, whichever way it runs."""
        if word.face.turn == self.turn:
            return word
        return from_pdf(to_pdf(word, word.face.turn), self.turn)


def edges(box: Box) -> tuple[float, float, float, float]:
    return box.left, box.top, box.right, box.bottom


def around(boxes: Iterable[Box]) -> Box:
    """The smallest box that holds all of these."""
    lefts, tops, rights, bottoms = zip(*map(edges, boxes), strict=True)
    return Box(min(lefts), min(tops), max(rights), max(bottoms))


def from_pdf(box: PdfBox, turn: int = 0) -> Box:
    """Take (left, bottom, right, top) in the PDF's coordinates to those of a turn."""
    left, bottom, right, top = box
    if turn == 0:
        return Box(left, -top, right, -bottom)
    if turn == 1:
        return Box(bottom, left, top, right)
    if turn == 2:
        return Box(-right, bottom, -left, top)
    return Box(-top, -right, -bottom, -left)


def to_pdf(box: Box, turn: int = 0) -> PdfBox:
    """The inverse of `from_pdf`."""
    if turn == 0:
        return box.left, -box.bottom, box.right, -box.top
    if turn == 1:
        return box.top, box.left, box.bottom, box.right
    if turn == 2:
        return -box.right, box.top, -box.left, box.bottom
    return -box.bottom, -box.right, -box.top, -box.left
