"""Write small PDFs for the tests. Places are in points from the top left of a US letter page."""

import zlib
from functools import cache
from pathlib import Path

import matplotlib

HEIGHT = 792
SENTENCE = "We trained each of the models for ninety epochs and report the mean of five runs on the test set."
FONTS = {
    "regular": "/Subtype/Type1/BaseFont/Times-Roman/Encoding 4 0 R",
    "bold": "/Subtype/Type1/BaseFont/Times-Bold/Encoding 4 0 R",
    "italic": "/Subtype/Type1/BaseFont/Times-Italic/Encoding 4 0 R",
    # Only its stems say that it is bold.
    "heavy": "/Subtype/Type1/BaseFont/Serif2/Encoding 4 0 R/FontDescriptor<</Type/FontDescriptor/FontName/Serif2"
    "/Flags 34/StemV 150/ItalicAngle 0/Ascent 700/Descent -200/CapHeight 700/FontBBox[0 -200 1000 900]>>",
    # By its name it has the wide spaces of TeX's bold.
    "wide": "/Subtype/Type1/BaseFont/CMBX10/Encoding 4 0 R/FirstChar 32/LastChar 126/Widths["
    + "383 "
    + "575 " * 94
    + "]",
    # Its glyphs have names that stand for no character.
    "nameless": "/Subtype/Type1/BaseFont/Times-Roman/Encoding<</Differences[48"
    + "".join(f"/uniE0{code:02X}" for code in range(48, 123))
    + "]>>",
}
_SIGNS = {"−": ("\x80", 564), "±": ("\x81", 564), "×": ("\x82", 564), "†": ("\x83", 500)}


@cache
def _widths(bold):
    metrics = Path(
        matplotlib.get_data_path(), "fonts/pdfcorefonts", "Times-Bold.afm" if bold else "Times-Roman.afm"
    )
    rows = [line.split() for line in metrics.read_text().splitlines() if line.startswith("C ")]
    widths = {chr(int(row[1])): int(row[4]) for row in rows if 32 <= int(row[1]) < 127}
    return widths | {sign: width for sign, (_, width) in _SIGNS.items()}


def width_of(text, size=10, font="regular"):
    return sum(_widths(font == "bold")[character] for character in text) * size / 1000


class Paper:
    """One page. Each method draws, and returns where it ended."""

    def __init__(self):
        self.operators = []

    def raw(self, operators):
        self.operators.append(operators)

    def text(self, x, y, text, size=10, font="regular", state=""):
        spelt = "".join(_SIGNS[c][0] if c in _SIGNS else c for c in text).encode("latin-1").hex()
        self.raw(f"q {state} BT /{font} {size} Tf {x:.2f} {HEIGHT - y:.2f} Td <{spelt}> Tj ET Q")
        return x + width_of(text, size, font)

    def centred(self, x, y, text, size=10, font="regular"):
        return self.text(x - width_of(text, size, font) / 2, y, text, size, font)

    def rule(self, left, right, y, thickness=0.4):
        self.raw(f"{left} {HEIGHT - y} {right - left} {thickness} re f")

    def vertical(self, x, top, bottom):
        self.raw(f"0.4 w {x} {HEIGHT - top} m {x} {HEIGHT - bottom} l S")

    def image(self, left, top, width, height):
        self.raw(f"q {width} 0 0 {height} {left} {HEIGHT - top - height} cm /Image Do Q")

    def prose(self, x, y, lines=3, text=SENTENCE):
        for line in range(lines):
            self.text(x, y + 12 * line, text)
        return y + 12 * lines

    def row(self, centres, y, cells):
        """Centred cells. One that starts with * is bold, and a function draws its own."""
        for x, cell in zip(centres, cells, strict=True):
            if callable(cell):
                cell(x, y)
            elif cell:
                self.centred(x, y, cell.lstrip("*"), font="bold" if cell.startswith("*") else "regular")

    def table(self, left, top, rows, pitch=70, ruled=True):
        """A header and rows, with a rule above, between and below them."""
        centres = [left + pitch * (index + 0.5) for index in range(len(rows[0]))]
        right, bottom = left + pitch * len(centres), top + 12 * len(rows) + 10
        for index, cells in enumerate(rows):
            self.row(centres, top + 11 + 12 * index + (5 if index else 0), cells)
        for y, thickness in ((top, 0.8), (top + 16, 0.5), (bottom, 0.8)) if ruled else ():
            self.rule(left, right, y, thickness)
        return bottom


def write_pdf(path, *pages, trailer="", wrapped=False):
    """Write pages, each a `Paper` or a compressed stream. `wrapped` puts each page inside a graphic."""
    fonts = "".join(f"/{name}<</Type/Font{font}>>" for name, font in FONTS.items())
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        b"",
        f"<</Font<<{fonts}>>/XObject<</Image 5 0 R>>>>".encode(),
        b"<</BaseEncoding/WinAnsiEncoding/Differences[128/minus/plusminus/multiply/dagger]>>",
        _stream(
            zlib.compress(bytes(range(64))),
            "/Subtype/Image/Width 8/Height 8/BitsPerComponent 8/ColorSpace/DeviceGray",
        ),
    ]
    kids = []
    for page in pages:
        packed = page if isinstance(page, bytes) else zlib.compress("\n".join(page.operators).encode())
        resources = "3 0 R"
        if wrapped:
            objects.append(_stream(packed, "/Subtype/Form/BBox[0 0 612 792]/Resources 3 0 R"))
            resources, packed = f"<</XObject<</Page {len(objects)} 0 R>>>>", zlib.compress(b"/Page Do")
        objects.append(_stream(packed))
        objects.append(
            f"<</Type/Page/Parent 2 0 R/Resources {resources}/Contents {len(objects)} 0 R>>".encode()
        )
        kids.append(f"{len(objects)} 0 R")
    objects[1] = f"<</Type/Pages/MediaBox[0 0 612 792]/Count {len(kids)}/Kids[{' '.join(kids)}]>>".encode()
    data, index = bytearray(b"%PDF-1.4\n"), f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        index += f"{len(data):010} 00000 n \n"
        data += b"%d 0 obj\n%b\nendobj\n" % (number, body)
    end = f"{index}trailer\n<</Size {len(objects) + 1}/Root 1 0 R{trailer}>>\nstartxref\n{len(data)}\n%%EOF\n"
    path.write_bytes(data + end.encode())
    return path


def _stream(packed, keys=""):
    return b"<<%b/Filter/FlateDecode/Length %d>>\nstream\n%b\nendstream" % (
        keys.encode(),
        len(packed),
        packed,
    )


def texts(table):
    """A table's data as {(row, column): text}."""
    return {(row.label, column.label): cell.text for row, column, cell in table.data()}
