"""Pictures of parts of a page."""

import io

import pytest
from PIL import Image, ImageChops

from claimtest.errors import InputError
from claimtest.readers.manuscripts.model import Place
from claimtest.readers.manuscripts.pdf import PageCrop, read_pdf, render_crop, render_crops
from tests.readers.manuscripts.pdf.writer import write_pdf


def opened(data):
    return Image.open(io.BytesIO(data))


@pytest.mark.parametrize("matrix", ["1 0 0 1 0 0", "0 1 -1 0 792 0", "0 -1 1 0 -200 792"])
def test_a_crop_is_upright_and_frames_the_marked_cell(page, tmp_path, matrix):
    page.raw(f"{matrix} cm")
    page.text(100, 300, "Table 1: Accuracy.")
    page.table(100, 310, [["Method", "A", "B"], ["Plain", "1.1", "2.2"], ["Ours", "3.3", "4.4"]])
    path = write_pdf(tmp_path / "paper.pdf", page)
    (table,) = read_pdf(path).tables
    crops = [
        PageCrop(table.place),
        PageCrop(table.place, [table.cells[-1].place, Place(page=2, box=(0, 0, 600, 700))]),
    ]
    plain, marked = map(opened, render_crops(path, crops, format="png"))
    # The table is 210 by 47 points, with a margin of 6. Its last cell is centred 175 points from its left.
    assert (plain.format, plain.size) == ("PNG", pytest.approx((444, 118), abs=3))
    left, top, right, bottom = ImageChops.difference(plain, marked).getbbox()
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((362, 88), abs=3)


def test_a_whole_page_as_webp(page, tmp_path):
    image = opened(render_crop(write_pdf(tmp_path / "paper.pdf", page), Place(page=1)))
    assert (image.format, image.size) == ("WEBP", (1224, 1584))


@pytest.mark.parametrize(
    ("place", "message"),
    [(Place(page=2), "it has no page 2"), (Place(page=1, box=(700, 0, 800, 50)), "is not on page 1")],
)
def test_a_place_that_is_not_in_the_file(page, tmp_path, place, message):
    with pytest.raises(InputError, match=message):
        render_crop(write_pdf(tmp_path / "paper.pdf", page), place)


def test_a_crop_does_not_cut_through_the_caption(page, tmp_path):
    page.text(100, 306, "Table 1: Accuracy.")
    page.table(100, 310, [["Method", "A"], ["Plain", "1.1"], ["Ours", "3.3"]])
    path = write_pdf(tmp_path / "paper.pdf", page)
    image = opened(render_crop(path, read_pdf(path).tables[0].place, format="png")).convert("L")
    darkest, _ = image.crop((0, 0, image.width, 1)).getextrema()
    assert darkest > 200
