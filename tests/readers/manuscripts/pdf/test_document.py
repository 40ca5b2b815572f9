"""Whole documents: one that TeX typeset, and pages of words and rules thrown at random."""

import random
from pathlib import Path

import pytest

from claimtest.readers.manuscripts.pdf.document import read_document
from tests.readers.manuscripts.pdf.writer import SENTENCE, Paper, texts

WORDS = [
    "1.5",
    "−0.25",
    "12",
    "7",
    "±",
    "(0.4)",
    "Ours",
    "a b",
    "(a) Small",
    "Table 1:",
    "Table 2.",
    "-",
    SENTENCE,
]


@pytest.fixture(scope="module")
def typeset():
    """Made from typeset.tex beside it, with two runs of pdflatex."""
    return read_document(Path(__file__).with_name("typeset.pdf"))


def table_of(manuscript, key):
    return next(table for table in manuscript.tables if table.key == key)


def test_each_table_is_found_and_no_line_number_is_in_a_sentence(typeset):
    assert [table.key for table in typeset.tables] == ["1", "2", "3a", "3b", "4", "5", "6", "7", "8", "9"]
    assert [(table.number, table.cause) for table in typeset.unread] == [("10", "it is a picture")]
    assert {sentence.text for sentence in typeset.sentences if sentence.caption_of is None} == {
        "We trained every model for ninety epochs and report the mean of five runs.",
        "The differences between the methods are small on the easier tasks, and grow with the length of the input.",
    }


@pytest.mark.parametrize("key", ["3a", "3b", "4", "5", "9"])
def test_turned_headers_turned_grids_and_tight_columns(typeset, key):
    assert texts(table_of(typeset, key)) == {
        ("Plain", "aeroplane"): "1.1",
        ("Plain", "dining table"): "2.2",
        ("Ours", "aeroplane"): "3.3",
        ("Ours", "dining table"): "4.4",
    }


def test_signs_marks_and_emphasis(typeset):
    table = table_of(typeset, "1")
    assert [row.path[0] for row in table.rows] == ["plain_net", "Wide", "Ours with dropout"]
    assert [cell.text for cell in table.cells if cell.column == 1] == ["Aug.", "✗", "✓", "✓"]
    values = [value for _, _, cell in table.data() for value in cell.values]
    assert [value.number.value for value in values] == [71.2, -0.0015, 74.0, 0.25, 76.3, 37]
    assert [value.number.value for value in values if value.bold] == [0.25, 76.3]
    assert [(value.number.value, value.marks) for value in values if value.underline] == [(74.0, ("b",))]
    assert [value.spread.value for value in values if value.spread] == [0.3, 0.4]


def test_a_table_with_text_around_it(typeset):
    assert texts(table_of(typeset, "2")) == {("Small", "Steps"): "200", ("Large", "Steps"): "12 345"}


def test_justified_cells(typeset):
    table = table_of(typeset, "6")
    assert texts(table)["A very long name of a model", "Acc"] == "1.5"
    assert [column.label for column in table.columns] == ["What it does", "Acc"]


def test_bold_in_a_bitmap_font(typeset):
    values = [cell.values[0] for _, _, cell in table_of(typeset, "7").data()]
    assert [(value.number.text, value.bold) for value in values] == [("1.1", False), ("2.2", True)]


def test_a_long_table_without_a_repeated_header(typeset):
    table = table_of(typeset, "8")
    assert texts(table) == {(f"Task {n}", "Score"): f"{n}.5" for n in range(1, 101)}
    assert len({cell.place.page for cell in table.cells}) > 2


@pytest.mark.parametrize("seed", range(30))
def test_a_jumble_gives_only_cells_that_do_not_overlap(read, seed):
    draw = random.Random(seed)
    pages = [Paper(), Paper()]
    for page in pages:
        page.text(100, 100, f"Table {draw.randint(1, 2)}: Results.")
        for y in draw.sample(range(105, 260, 5), draw.randint(0, 6)):
            page.rule(*draw.choice([(100, 400), (100, 400), (180, 300)]), y, draw.choice([0.4, 0.8]))
        for x in draw.sample(range(100, 400, 20), draw.randint(0, 3)):
            page.vertical(x, 105, draw.randint(120, 260))
        for y in range(118, 250, 12):
            for x in draw.sample(range(100, 400, 50), draw.randint(0, 6))[:: draw.choice([1, -1])]:
                shift = draw.choice([0] * 12 + [-6, -3, 2, 6, 20])
                text = draw.choices(WORDS, [9, 5, 5, 5, 1, 2, 5, 2, 0.3, 0.1, 0.1, 2, 0.1])[0]
                page.text(x + shift, y + draw.choice([0] * 20 + [shift]), text, draw.choice([10] * 9 + [7]))
    manuscript = read(*pages)
    assert manuscript.tables or manuscript.unread
    for table in manuscript.tables:
        slots = [
            (cell.row + down, cell.column + across)
            for cell in table.cells
            for down in range(cell.row_span)
            for across in range(cell.column_span)
        ]
        assert len(slots) == len(set(slots))
