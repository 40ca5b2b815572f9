"""Which tables are found on a page, and under which captions."""

import pytest

from tests.readers.manuscripts.pdf.writer import SENTENCE, Paper, texts

FIRST = [["Method", "Top-1", "Top-5"], ["Plain", "71.2", "90.1"], ["Ours", "76.3", "93.4"]]
SECOND = [["Depth", "Loss"], ["Shallow", "0.52"], ["Deep", "0.31"]]
FIRST_DATA = {
    ("Plain", "Top-1"): "71.2",
    ("Plain", "Top-5"): "90.1",
    ("Ours", "Top-1"): "76.3",
    ("Ours", "Top-5"): "93.4",
}
SECOND_DATA = {("Shallow", "Loss"): "0.52", ("Deep", "Loss"): "0.31"}


def found(manuscript):
    assert not manuscript.unread
    return {table.key: texts(table) for table in manuscript.tables}


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("above", [True, False])
def test_a_caption_between_two_tables_goes_to_its_own(page, read, above, ruled):
    y = page.prose(100, 100) + 20
    for number, rows in ((1, FIRST), (2, SECOND)):
        if above:
            page.text(100, y, f"Table {number}: Some results.")
        y = page.table(100, y + 10, rows, ruled=ruled) + 18
        if not above:
            page.text(100, y, f"Table {number}: Some results.")
    page.prose(100, y + 30)
    assert found(read(page)) == {"1": FIRST_DATA, "2": SECOND_DATA}


@pytest.mark.parametrize(
    ("label", "number"),
    [
        ("Table 3.", "3"),
        ("TABLE IV", "IV"),
        ("Table A.1:", "A.1"),
        ("Table S2 |", "S2"),
        ("Tab. 7:", "7"),
        ("Table 2", "2"),
    ],
)
def test_captions_in_the_styles_of_several_publishers(page, read, label, number):
    page.text(100, 100, f"{label} Accuracy of each of the methods on the vali-")
    page.text(100, 112, "dation set.")
    page.table(100, 122, FIRST)
    (table,) = read(page).tables
    assert (table.number, table.caption) == (number, "Accuracy of each of the methods on the validation set.")
    assert str(table.place) == "page 1"


def test_a_sentence_that_starts_or_ends_with_a_table_is_no_caption(page, read):
    page.text(100, 100, "Table 1 shows that our method is the best of all, as can be seen from")
    page.text(100, 112, "Table 2. It is the fastest as well as the smallest of the methods.")
    manuscript = read(page)
    assert (manuscript.tables, manuscript.unread) == ((), ())


def test_tables_side_by_side_with_a_caption_each(page, read):
    page.text(80, 100, "Table 1: Accuracy.")
    page.table(80, 110, FIRST)
    page.text(320, 100, "Table 2: Loss.")
    page.table(320, 110, SECOND)
    assert found(read(page)) == {"1": FIRST_DATA, "2": SECOND_DATA}


def test_parts_under_one_caption(page, read):
    page.text(
        80,
        100,
        "Table 1: Accuracy and loss of each of the methods and for each of the two depths that we tried.",
    )
    page.text(80, page.table(80, 110, FIRST) + 14, "(a) Accuracy")
    page.text(320, page.table(320, 110, SECOND) + 14, "(b) Loss")
    manuscript = read(page)
    assert found(manuscript) == {"1a": FIRST_DATA, "1b": SECOND_DATA}
    assert [table.subcaption for table in manuscript.tables] == ["Accuracy", "Loss"]


@pytest.mark.parametrize("ruled", [True, False])
def test_the_text_of_the_other_column_stays_out(page, read, ruled):
    page.prose(70, 90, 12, "This is the text of the left column, and it has 12.5 words")
    page.text(320, 100, "Table 1: Accuracy.")
    page.table(320, 110, FIRST, ruled=ruled)
    assert found(read(page)) == {"1": FIRST_DATA}


@pytest.mark.parametrize("matrix", ["0 1 -1 0 792 0", "0 -1 1 0 -200 792"])
def test_a_table_on_its_side(page, read, matrix):
    page.centred(306, 750, "7")
    page.raw(f"q {matrix} cm")
    page.text(100, 300, "Table 1: Accuracy.")
    page.table(100, 310, FIRST)
    page.raw("Q")
    assert found(read(page)) == {"1": FIRST_DATA}


@pytest.mark.parametrize("caption", ["", "Table 1: (continued)", "Table 1 - continued from previous page"])
def test_a_table_that_goes_on_over_a_page(page, read, caption):
    page.prose(100, 500)
    page.text(100, 640, "Table 1: Accuracy.")
    page.table(100, 650, FIRST[:2])
    second = Paper()
    second.text(100, 90, caption)
    second.prose(100, second.table(100, 100, [FIRST[0], FIRST[2]]) + 30)
    manuscript = read(page, second)
    assert found(manuscript) == {"1": FIRST_DATA}
    assert [cell.place.page for _, _, cell in manuscript.tables[0].data()] == [1, 1, 2, 2]


def test_the_next_table_is_no_continuation(page, read):
    page.text(100, 640, "Table 1: Accuracy.")
    page.table(100, 650, FIRST)
    second = Paper()
    second.text(100, 90, "Table 2: Accuracy again.")
    second.table(100, 100, FIRST)
    assert found(read(page, second)) == {"1": FIRST_DATA, "2": FIRST_DATA}


def test_a_ruled_table_without_a_caption(page, read):
    page.prose(100, page.table(100, page.prose(100, 100), FIRST) + 20)
    (table,) = read(page).tables
    assert (table.number, texts(table)) == ("", FIRST_DATA)


def test_line_numbers_and_running_heads_are_left_out(read):
    pages = [Paper(), Paper(), Paper()]
    for index, page in enumerate(pages):
        page.text(100, 40, "Under review as a conference paper")
        page.rule(100, 500, 44)
        page.text(100, 90, f"Table {index + 1}: Accuracy.")
        # The table is so wide that the numbers stand inside it.
        page.table(60, 100, FIRST, pitch=130)
        page.prose(100, 200, 10)
        for line in range(20):
            page.text(70, 80 + 12 * line, f"{20 * index + line:03}", size=7)
        page.centred(306, 750, str(index + 1))
    manuscript = read(*pages)
    assert found(manuscript) == dict.fromkeys("123", FIRST_DATA)
    assert {sentence.text for sentence in manuscript.sentences} == {SENTENCE, "Accuracy."}


@pytest.mark.parametrize("ruled", [True, False])
@pytest.mark.parametrize("depth", ["50", "35"])
def test_a_number_in_a_table_that_stands_above_the_page_numbers_is_kept(read, depth, ruled):
    pages = [Paper() for _ in range(9)]
    for number, page in enumerate(pages, 11):
        # The page numbers stand in the gap between two columns of text.
        for left in (40, 330):
            page.prose(left, 200, 10, text="We trained each of the models for ninety epochs.")
        page.centred(306, 750, str(number))
    pages[4].text(200, 90, "Table 1: Sizes.")
    rows = [["Model", "Depth", "Loss"], ["Plain", "34", "0.52"], ["Ours", depth, "0.31"]]
    pages[4].table(201, 100, rows, ruled=ruled)
    assert found(read(*pages))["1"] == {
        ("Plain", "Depth"): "34",
        ("Plain", "Loss"): "0.52",
        ("Ours", "Depth"): depth,
        ("Ours", "Loss"): "0.31",
    }


def test_a_column_of_ranks_is_not_taken_for_line_numbers(page, read):
    page.prose(100, 100)
    page.text(100, 160, "Table 1: Ranks.")
    page.table(40, 170, [["Rank", "Score"], *([str(rank), f"{rank}.5"] for rank in range(1, 21))])
    assert found(read(page)) == {"1": {(str(rank), "Score"): f"{rank}.5" for rank in range(1, 21)}}


def test_a_page_that_is_wrapped_in_a_graphic(page, read):
    page.text(100, 100, "Table 1: Accuracy.")
    page.prose(100, page.table(100, 110, FIRST) + 30, 45)
    assert found(read(page, wrapped=True)) == {"1": FIRST_DATA}


def test_a_picture_does_not_take_the_next_table(page, read):
    page.image(100, 100, 200, 60)
    page.text(100, 180, "Table 1: A screenshot.")
    page.text(100, page.table(100, 192, FIRST) + 22, "Table 2: Accuracy.")
    manuscript = read(page)
    assert [(table.number, table.cause) for table in manuscript.unread] == [("1", "it is a picture")]
    assert [(table.number, texts(table)) for table in manuscript.tables] == [("2", FIRST_DATA)]


def test_a_scan_is_unread_even_if_its_text_was_recognised(page, read):
    page.image(0, 0, 612, 792)
    page.raw("3 Tr")
    page.text(100, 100, "Table 1: Accuracy.")
    page.table(100, 110, FIRST, ruled=False)
    manuscript = read(page)
    assert not manuscript.tables
    assert [(str(table.place), table.cause) for table in manuscript.unread] == [
        ("page 1", "the page is a scan or a picture")
    ]


def test_a_caption_with_no_grid_is_unread(page, read):
    page.text(100, 100, "Table 1: Our prompt.")
    page.prose(100, 130)
    assert [table.cause for table in read(page).unread] == [
        "no rows and columns were found beside its caption"
    ]


def test_line_numbers_that_are_printed_over_a_table(page, read):
    page.prose(100, 100, 10)
    page.text(100, 240, "Table 1: Accuracy.")
    page.table(100, 250, FIRST)
    for line in range(13):
        page.text(
            70 if line < 10 else 200, 100 + 12 * line + (0 if line < 10 else 40), str(100 + line), size=7
        )
    assert found(read(page)) == {"1": FIRST_DATA}


def test_an_algorithm_is_no_table_and_takes_no_part_of_one(page, read):
    page.text(80, 100, "Table 1: Accuracy and loss of each of the methods and for each of the two depths.")
    page.table(320, 110, SECOND)
    y = page.table(80, 110, FIRST) + 20
    page.text(80, y, "Algorithm 1 Training")
    page.table(80, y + 4, [["1:", "x = 0", "10"], ["2:", "x = x + 1", "20"], ["3:", "stop", "30"]])
    assert found(read(page)) == {"1a": SECOND_DATA, "1b": FIRST_DATA}


def test_a_labelled_part_below_a_long_note_keeps_the_number(page, read):
    page.text(100, 100, "Table 1: Results.")
    y = page.prose(100, page.table(100, 110, [["Method", "Acc"], ["Ours", "1.1"]]) + 12, lines=6)
    page.text(130, y + 4, "(b) Large models")
    page.table(100, y + 10, [["Method", "F1"], ["Ours", "2.2"]])
    assert [(table.key, *texts(table).values()) for table in read(page).tables] == [
        ("1a", "1.1"),
        ("1b", "2.2"),
    ]


def test_a_table_without_rules_goes_on_past_a_long_heading(page, read):
    page.text(100, 100, "Table 1: Results.")
    for y, cells in (
        (116, ["Method", "Acc", "F1"]),
        (128, ["One", "1.1", "2.2"]),
        (152, ["Two", "3.3", "4.4"]),
    ):
        if y == 152:
            page.text(100, 140, "Models that were trained on more data than these")
        page.row([115, 220, 290], y, cells)
    page.prose(100, 180)
    assert list(texts(read(page).tables[0]).values()) == ["1.1", "2.2", "3.3", "4.4"]


def test_numbers_with_neither_rules_nor_a_header_are_unread(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.table(100, 105, [["10", "1.1", "2.2"], ["20", "3.3", "4.4"]], ruled=False)
    assert read(page).unread[0].cause == "it has no rules, and no header was found"


def test_slanted_headers_above_the_rules_leave_a_table_unread(page, read):
    page.text(100, 100, "Table 1: Results.")
    for x in (200, 270, 340):
        page.raw(f"BT /regular 10 Tf 0.5 0.866 -0.866 0.5 {x} 650 Tm (Birds) Tj ET")
    page.row([135, 205, 275, 345], 160, ["Base", "1.1", "2.2", "3.3"])
    page.row([135, 205, 275, 345], 172, ["Ours", "4.4", "5.5", "6.6"])
    page.rule(100, 380, 148, 0.5)
    page.rule(100, 380, 178, 0.8)
    assert read(page).unread[0].cause == "its headers are slanted, or stand outside its rules"


def test_a_number_in_a_table_that_stands_above_line_numbers_is_kept(page, read):
    # The line numbers stand in the gap between two columns of text, in the table's typeface.
    for line in range(30):
        for left in (40, 330):
            page.prose(left, 200 + 12 * line, 1, text="We trained each of the models for ninety epochs.")
        page.centred(306, 200 + 12 * line, str(11 + line))
    page.text(200, 90, "Table 1: Sizes.")
    page.table(201, 100, [["Model", "Depth", "Loss"], ["Plain", "64", "0.52"], ["Ours", "90", "0.31"]])
    cells = found(read(page))["1"]
    assert (cells["Plain", "Depth"], cells["Ours", "Depth"]) == ("64", "90")


@pytest.mark.parametrize(
    "caption", [["Table 1: Accuracy of all the methods."], [f"Table 1: {SENTENCE[:-1]}", "of cars"]]
)
def test_a_header_close_below_a_caption_is_no_part_of_it(page, read, caption):
    for index, line in enumerate(caption, 1 - len(caption)):
        page.text(100, 100 + 12 * index, line)
    page.centred(210, 112, "Accuracy")
    page.rule(100, 250, 116)
    page.row([130, 210], 127, ["Plain", "1.1"])
    page.row([130, 210], 139, ["Ours", "2.2"])
    page.rule(100, 250, 143)
    (table,) = read(page).tables
    assert table.caption == " ".join(caption).removeprefix("Table 1: ")
    assert texts(table) == {("Plain", "Accuracy"): "1.1", ("Ours", "Accuracy"): "2.2"}


def test_a_table_that_runs_over_its_page_number(read):
    pages = [Paper() for _ in range(4)]
    rows = [["Model", "Acc", "Loss"], *([f"Net{index}", f"{index}.25", "0.5"] for index in range(8))]
    for number, page in enumerate(pages, 1):
        page.prose(100, 100, 10)
        if number == 3:
            page.text(200, 660, "Table 1: Accuracy.")
            page.table(201, 670, rows)
        page.centred(306, 750, str(number))
    expected = {
        (row[0], name): text for row in rows[1:] for name, text in zip(rows[0][1:], row[1:], strict=True)
    }
    assert found(read(*pages)) == {"1": expected}


def test_a_number_in_a_table_that_is_also_a_line_number_below_it_is_kept(page, read):
    page.text(200, 90, "Table 1: Sizes.")
    page.table(201, 100, [["Model", "Depth", "Loss"], ["Plain", "18", "0.52"], ["Ours", "34", "0.31"]])
    for line in range(30):
        page.prose(40, 200 + 12 * line, 1, text="We trained each of the models for ninety epochs.")
    for line in range(30):
        page.prose(330, 200 + 12 * line, 1, text="We trained each of the models for ninety epochs.")
        page.centred(306, 200 + 12 * line, str(11 + line))
    manuscript = read(page)
    cells = found(manuscript)["1"]
    assert (cells["Plain", "Depth"], cells["Ours", "Depth"]) == ("18", "34")
    assert not any(character.isdigit() for sentence in manuscript.sentences for character in sentence.text)


def test_a_later_page_that_repeats_only_the_lower_header(read):
    first, second = Paper(), Paper()
    first.text(100, 650, "Table 1: Accuracy.")
    first.rule(100, 310, 660, 0.8)
    first.centred(240, 671, "Cars")
    first.rule(180, 300, 675)
    first.row([135, 205, 275], 686, ["Model", "Acc", "F1"])
    first.rule(100, 310, 691)
    first.row([135, 205, 275], 703, ["Plain", "1.1", "2.2"])
    first.rule(100, 310, 708, 0.8)
    second.table(100, 80, [["Model", "Acc", "F1"], ["Ours", "3.3", "4.4"]])
    (table,) = read(first, second).tables
    assert texts(table)["Ours", "Cars / F1"] == "4.4"
