"""How the words of one table become rows, columns and spans."""

import pytest

from tests.readers.manuscripts.pdf.writer import texts, width_of

CENTRES = [140, 220, 270, 320, 370]


@pytest.fixture
def frame(page):
    """A page with a caption, and heavy rules at 110 and 220."""
    page.text(100, 100, "Table 1: Results.")
    page.rule(100, 400, 110, 0.8)
    page.rule(100, 400, 220, 0.8)
    return page


@pytest.mark.parametrize("marked_by", ["rules below", "rules beside", "centring"])
def test_headers_over_several_columns(frame, read, marked_by):
    frame.centred(140, 130, "Method")
    frame.row([245, 345], 122, ["Cars", "Birds"])
    frame.row(CENTRES, 137, ["", "Acc", "F1", "Acc", "F1"])
    frame.rule(100, 400, 143)
    frame.row(CENTRES, 155, ["Ours", "1.1", "2.2", "3.3", "4.4"])
    if marked_by == "rules below":
        frame.rule(205, 285, 126)
        frame.rule(305, 385, 126)
    if marked_by == "rules beside":
        for x, top in ((195, 110), (245, 126), (295, 110), (345, 126)):
            frame.vertical(x, top, 220)
    (table,) = read(frame).tables
    assert [column.path for column in table.columns] == [
        ("Cars", "Acc"),
        ("Cars", "F1"),
        ("Birds", "Acc"),
        ("Birds", "F1"),
    ]
    assert list(texts(table).values()) == ["1.1", "2.2", "3.3", "4.4"]


def test_labels_that_are_centred_on_several_rows(frame, read):
    frame.row(CENTRES[:3], 122, ["Data", "Model", "Acc"])
    frame.rule(100, 400, 127)
    y = 140
    for data, models in (("Cars", "AB"), ("Birds", "ABC")):
        frame.centred(140, y + 6 * (len(models) - 1), data)
        for model in models:
            frame.row(CENTRES[1:3], y, [model, f"0.{y}"])
            y += 12
    (table,) = read(frame).tables
    assert [row.label for row in table.rows] == [
        "Cars / A",
        "Cars / B",
        "Birds / A",
        "Birds / B",
        "Birds / C",
    ]
    assert list(texts(table).values()) == ["0.140", "0.152", "0.164", "0.176", "0.188"]


def test_a_label_on_its_side(frame, read):
    frame.row(CENTRES[:3], 122, ["Data", "Model", "Acc"])
    frame.rule(100, 400, 127)
    frame.raw("BT /regular 10 Tf 0 1 -1 0 143 632 Tm (Birds) Tj ET")
    for index, model in enumerate("ABC"):
        frame.row(CENTRES[1:3], 140 + 12 * index, [model, f"0.{index}"])
    assert [row.label for row in read(frame).tables[0].rows] == ["Birds / A", "Birds / B", "Birds / C"]


@pytest.mark.parametrize("numbers_at", [152, 158])
def test_a_wrapped_label_is_told_from_a_heading(frame, read, numbers_at):
    frame.row(CENTRES[:3], 122, ["Method", "Acc", "F1"])
    frame.rule(100, 400, 127)
    frame.text(105, 140, "Supervised", font="italic")
    frame.text(105, 152, "Wide network with")
    frame.text(105, 164, "Dropout")
    frame.row(CENTRES[1:3], numbers_at, ["1.1", "2.2"])
    frame.text(105, 176, "Unsupervised", font="italic")
    frame.text(105, 188, "Ours")
    frame.row(CENTRES[1:3], 188, ["3.3", "4.4"])
    (table,) = read(frame).tables
    assert [(row.group, row.label) for row in table.rows] == [
        ("Supervised", "Wide network with Dropout"),
        ("Unsupervised", "Ours"),
    ]


def test_an_empty_cell_moves_no_other(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.table(100, 110, [["Method", "A", "B", "C"], ["One", "", "2.2", "3.3"], ["Two", "4.4", "", "6.6"]])
    assert texts(read(page).tables[0]) == {
        ("One", "B"): "2.2",
        ("One", "C"): "3.3",
        ("Two", "A"): "4.4",
        ("Two", "C"): "6.6",
    }


def test_columns_no_further_apart_than_words(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.table(
        100,
        110,
        [["M", "A", "B", "C"], ["x", "11.1", "22.2", "33.3"], ["y", "44.4", "55.5", "66.6"]],
        pitch=20.5,
    )
    assert list(texts(read(page).tables[0]).values()) == ["11.1", "22.2", "33.3", "44.4", "55.5", "66.6"]


def test_numbers_that_do_not_line_up_are_unread(frame, read):
    frame.row(CENTRES[:3], 122, ["Method", "Acc", "F1"])
    frame.rule(100, 400, 127)
    for index in range(6):
        frame.row([140, 215 + 12 * index, 245 + 12 * index], 140 + 12 * index, ["Ours", "11.1", "22.2"])
    manuscript = read(frame)
    assert not manuscript.tables
    assert [table.number for table in manuscript.unread] == ["1"]


def test_a_font_without_characters_is_unread(frame, read):
    for y in (122, 140, 152):
        for x in CENTRES:
            frame.text(x, y, "123", font="nameless")
    frame.prose(100, 260)
    assert [table.cause for table in read(frame).unread] == [
        "its font does not say which characters it prints"
    ]


@pytest.mark.parametrize("side", ["left", "right"])
def test_headers_that_are_set_to_one_side_of_their_columns(frame, read, side):
    def put(column, y, text):
        frame.text(CENTRES[column] - (width_of(text) if side == "right" else 0), y, text)

    for column, text in zip((1, 3) if side == "left" else (2, 4), ("Cars", "Birds"), strict=True):
        put(column, 122, text)
    for y, cells in ((134, ["Method", "Accuracy", "Recall", "Accuracy", "Recall"]), (152, ["Ours", *"1234"])):
        for column, text in enumerate(cells):
            put(column, y, text)
    frame.rule(100, 400, 140)
    assert [column.path[0] for column in read(frame).tables[0].columns] == ["Cars", "Cars", "Birds", "Birds"]


def test_several_numbers_with_commas_are_one_cell(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.table(100, 110, [["Method", "Train, test"], ["One", "95.88, 89.95"], ["Two", "94.68, 88.54"]])
    assert list(texts(read(page).tables[0]).values()) == ["95.88, 89.95", "94.68, 88.54"]


def test_cells_that_read_like_captions_and_a_note_below(page, read):
    page.text(100, 100, "Table 1: Results.")
    y = page.table(100, 110, [["Step", "Algorithm 2", "Algorithm 3"], ["Table 4", "1.1", "2.2"]], ruled=False)
    page.rule(100, 310, 126)
    page.text(page.text(100, y + 2, "1", size=7), y + 5, " p = 0.002, t = 3.2, df = 42")
    manuscript = read(page)
    assert not manuscript.unread
    assert texts(manuscript.tables[0]) == {
        ("Table 4", "Algorithm 2"): "1.1",
        ("Table 4", "Algorithm 3"): "2.2",
    }


def test_the_only_label_between_two_rules_covers_all_their_rows(frame, read):
    frame.row(CENTRES[:3], 122, ["Data", "Model", "Acc"])
    frame.rule(100, 400, 127)
    for index, model in enumerate("ABCDEF"):
        if model == "F":
            frame.centred(140, 182, "Birds")
        frame.row(CENTRES[1:3], 140 + 12 * index, [model, f"0.{index}"])
    label = next(cell for cell in read(frame).tables[0].cells if cell.text == "Birds")
    assert (label.row, label.row_span) == (1, 6)


def test_two_texts_that_are_each_set_for_several_rows_are_one_label(frame, read):
    frame.row(CENTRES[:3], 122, ["Camera", "Old", "New"])
    for top, name in ((127, "Wide"), (169, "Zoom")):
        frame.rule(100, 400, top)
        # Each text is written with one row, and printed a row further down.
        for row, label in enumerate([name, "at night", ""]):
            frame.row(CENTRES[:1], top + 24 + 12 * row, [label])
            frame.row(CENTRES[1:3], top + 12 + 12 * row, [f"{top}.{row}", "1.5"])
    (table,) = read(frame).tables
    assert [row.path for row in table.rows] == 3 * [("Wide at night",)] + 3 * [("Zoom at night",)]


def test_a_heading_between_vertical_rules_is_not_parted_at_its_spaces(frame, read):
    x = 205
    for word in ("Sports", "Goods"):
        x = frame.text(x, 122, word) + 4
    for y, cells in ((137, ["Method", "Acc", "F1"]), (155, ["Ours", "1.1", "2.2"])):
        frame.row([140, 205 + width_of("Sports") / 2, x - 4 - width_of("Goods") / 2], y, cells)
    frame.rule(100, 400, 143)
    for x, top in ((200, 110), (232.5, 126), (268, 110)):
        frame.vertical(x, top, 220)
    (table,) = read(frame).tables
    assert [column.path for column in table.columns] == [("Sports Goods", "Acc"), ("Sports Goods", "F1")]


def test_a_header_is_not_parted_where_the_numbers_below_it_are_whole(frame, read):
    frame.row([140, 320], 122, ["Method", "All"])
    frame.text(frame.text(205, 134, "1 of") + 6, 134, "2")
    frame.centred(320, 134, "shares")
    frame.rule(100, 400, 139)
    frame.row([140, 218, 320], 152, ["Plain", "167.753", "2.2"])
    frame.row([140, 218, 320], 164, ["Ours", "111.388", "4.4"])
    (table,) = read(frame).tables
    assert [column.label for column in table.columns] == ["1 of 2", "All shares"]


def test_stacked_grids_whose_columns_do_not_line_up_are_unread(frame, read):
    frame.row(CENTRES, 122, ["Method", "Cars", "Birds", "Pets", "Food"])
    frame.rule(100, 400, 127)
    for y in (140, 152, 164):
        frame.row(CENTRES, y, [f"Net{y}", "11.11", "22.22", "33.33", "44.44"])
    frame.row([140, 240, 290, 370], 182, ["Method", "Flowers", "Aeroplanes", "Food"])
    frame.text(frame.text(205, 194, "Top") + 10, 194, "and bottom scores")
    paper = read(frame)
    assert (paper.tables, [table.cause for table in paper.unread]) == (
        (),
        ["some of its cells do not keep to its columns"],
    )


def test_a_section_heading_is_no_row_of_a_table_without_rules(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.table(100, 105, [["Method", "Acc"], ["Plain", "1.1"], ["Ours", "3.3"]], ruled=False)
    page.text(page.text(100, 159, "4.2", 12, "bold") + 30, 159, "Ablations", 12, "bold")
    (table,) = read(page).tables
    assert [row.label for row in table.rows] == ["Plain", "Ours"]


def test_a_later_part_of_a_grid_has_a_box_that_holds_its_cells(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.table(100, 110, [["Method", "A"], ["Ours", "1.1"], ["Method", "A"], ["Ours", "3.3"]])
    _, second = read(page).tables
    left, bottom, right, top = second.place.box
    x, y, *_ = second.cells[-1].place.box
    assert left < x < right
    assert bottom < y < top


def paths(table):
    return [" ".join(column.path) for column in table.columns]


def test_a_second_line_of_a_header_keeps_to_its_column(frame, read):
    frame.row(CENTRES, 122, ["Method", "Acc", "Slope", "F1", "Time"])
    frame.row(CENTRES, 134, ["", "", "(per step)", "", ""])
    frame.rule(100, 400, 140)
    frame.row(CENTRES, 152, ["Ours", "1.1", "2.2", "3.3", "4.4"])
    assert paths(read(frame).tables[0]) == ["Acc", "Slope (per step)", "F1", "Time"]


def left_aligned(frame, *rows):
    for y, cells in zip((122, 134, 152, 164), [*rows, ["A", *"1234"], ["B", *"5678"]], strict=True):
        for x, text in zip((105, 160, 200, 270, 350), cells, strict=True):
            if text:
                frame.text(x, y, f"{text}.5" if text.isdigit() else text)
    frame.rule(100, 400, 140)


def test_headers_at_the_left_of_unequal_groups_between_rules(frame, read):
    left_aligned(frame, ["", "Cars", "", "", "Birds"], ["Method", "P", "R", "F1", "Acc"])
    for x in (150, 340):
        frame.vertical(x, 110, 220)
    assert paths(read(frame).tables[0]) == ["Cars P", "Cars R", "Cars F1", "Birds Acc"]


def test_a_header_that_is_centred_on_two_choices_of_columns_is_not_guessed(frame, read):
    centres = [130, 200, 240, 280, 320, 360]
    frame.centred(260, 122, "Cars")
    frame.row(centres, 134, ["Method", "P", "R", "F1", "Acc", "Time"])
    frame.rule(100, 400, 140)
    frame.row(centres, 152, ["Ours", "1.1", "2.2", "3.3", "4.4", "5.5"])
    paper = read(frame)
    assert not paper.tables
    assert paper.unread[0].cause == "the page does not show which columns each of its headers covers"


def test_a_number_that_is_broken_over_two_lines_is_not_read_as_two(frame, read):
    frame.row(CENTRES[:3], 122, ["Method", "Acc", "F1"])
    frame.rule(100, 400, 127)
    frame.row(CENTRES[:2], 140, ["Ours", "78.6"])
    frame.centred(220, 152, "8")
    frame.centred(270, 140, "36.1")
    assert read(frame).unread[0].cause == "some of its numbers seem to be broken over two lines"


def test_a_fraction_is_one_label(frame, read):
    frame.row(CENTRES[:3], 122, ["Size", "Acc", "F1"])
    frame.rule(100, 400, 127)
    for y, top in ((142, "1"), (162, "2")):
        frame.centred(140, y - 4, top, size=7)
        frame.rule(134.75, 145.25, y - 2.3)
        frame.centred(140, y + 3.5, "255", size=7)
        frame.row(CENTRES[1:3], y, ["1.1", "2.2"])
    assert [row.label for row in read(frame).tables[0].rows] == ["1⁄255", "2⁄255"]


def test_a_heading_with_a_number_in_it_stays_whole(frame, read):
    frame.row(CENTRES, 122, ["Method", "A", "B", "C", "D"])
    frame.rule(100, 400, 127)
    end = frame.text(105, 140, "Trained in April")
    frame.text(end + 2.1, 140, "5 times, on the larger of the two sets")
    for y, label in ((152, "Base"), (164, "Ours")):
        frame.row(CENTRES, y, [label, "1.1", "2.2", "3.3", "4.4"])
    rows = read(frame).tables[0].rows
    assert {row.group for row in rows} == {"Trained in April 5 times, on the larger of the two sets"}


def test_numbers_a_space_behind_the_longest_label_stay_in_their_columns(frame, read):
    label = "A rather long name"
    first = 105 + width_of(f"{label} 1345")
    second = first + width_of(" 66.1")
    rows = [("Method", "N", "F1"), ("Base", "12", "3.4"), (label, "1345", "66.1"), ("Ours", "17", "8.2")]
    for y, (name, size, score) in zip((122, 140, 152, 164), rows, strict=True):
        frame.text(105, y, name)
        frame.text(first - width_of(size), y, size)
        frame.text(second - width_of(score), y, score)
    frame.rule(100, 400, 127)
    found = texts(read(frame).tables[0])
    assert (found[label, "N"], found[label, "F1"], found["Ours", "F1"]) == ("1345", "66.1", "8.2")


def test_a_centred_heading_stays_whole_in_a_tight_table(frame, read):
    centres = [130 + 21 * index for index in range(10)]
    frame.row(centres, 122, ["Net", *(f"S{index}.0" for index in range(9))])
    frame.rule(100, 400, 127)
    start = (centres[0] + centres[-1] - width_of("One subject:trained and tested alike") - 4.3) / 2
    frame.text(frame.text(start, 140, "One subject:") + 4.3, 140, "trained and tested alike")
    for y, label in ((152, "Old"), (164, "Our")):
        frame.row(centres, y, [label, *["11.5"] * 9])
    assert {row.group for row in read(frame).tables[0].rows} == {"One subject: trained and tested alike"}


def test_a_header_with_a_raised_mark_before_a_space_stays_whole(frame, read):
    end = frame.text(frame.text(200, 122, "Ours"), 118, "++", size=7)
    right = frame.text(end + 3.05, 122, "large")
    for y, cells in ((134, ("Net", "A", "B")), (152, ("Base", "1.1", "2.2"))):
        frame.text(105, y, cells[0])
        frame.text(200, y, cells[1])
        frame.text(right - width_of(cells[2]), y, cells[2])
    frame.rule(100, 400, 139)
    assert [column.path for column in read(frame).tables[0].columns] == [
        ("Ours^++ large", sub) for sub in "AB"
    ]


def test_the_wide_space_after_a_full_stop_parts_no_columns(frame, read):
    frame.centred(140, 122, "Data")
    frame.text(200, 122, "No.", font="wide")
    frame.text(200 + 3 * 5.75 + 5.11, 122, "instances", font="wide")
    frame.rule(100, 400, 127)
    for y, label in ((140, "Cars"), (152, "Birds")):
        frame.row([140, 237], y, [label, "5"])
    assert texts(read(frame).tables[0]) == {("Cars", "No. instances"): "5", ("Birds", "No. instances"): "5"}


def test_whole_numbers_as_the_last_line_of_a_header(frame, read):
    frame.row([140, 245], 122, ["Method", "Number of shots per class"])
    frame.row([220, 270], 134, ["1", "5"])
    frame.rule(100, 400, 139)
    frame.row(CENTRES[:3], 152, ["Base", "1.1", "2.2"])
    frame.row(CENTRES[:3], 164, ["Ours", "3.3", "4.4"])
    assert texts(read(frame).tables[0])["Ours", "Number of shots per class / 5"] == "4.4"


def test_a_heading_in_the_middle_of_the_table_is_no_header_of_one_column(frame, read):
    centres = [130, 190, 250, 310, 370]
    frame.row(centres, 122, ["Method", "A", "B", "C", "D"])
    for y, heading in ((140, "Cars"), (176, "Birds")):
        frame.rule(100, 400, y - 11)
        frame.centred(250, y, heading)
        frame.row(centres, y + 14, ["Ours", "1.1", "2.2", "3.3", "4.4"])
    (table,) = read(frame).tables
    assert [column.label for column in table.columns] == list("ABCD")
    assert [row.group for row in table.rows] == ["Cars", "Birds"]


def test_one_header_above_two_columns_of_labels(frame, read):
    frame.row([165, 270], 122, ["Data and model in use", "Acc"])
    for y, data in ((140, "Cars"), (170, "Birds")):
        frame.rule(100, 400, y - 11)
        frame.centred(135, y + 6, data)
        frame.row([190, 270], y, ["Base", "1.1"])
        frame.row([190, 270], y + 12, ["Ours", "2.2"])
    labels = [row.label for row in read(frame).tables[0].rows]
    assert labels == ["Cars / Base", "Cars / Ours", "Birds / Base", "Birds / Ours"]


def test_a_header_above_the_first_rule_whose_vertical_rules_are_broken(page, read):
    page.text(100, 90, "Table 1: Results.")
    page.row(CENTRES[:3], 122, ["Method", "Acc", "F1"])
    page.rule(100, 300, 128, 1.1)
    page.row(CENTRES[:3], 141, ["Base", "1.1", "2.2"])
    page.row(CENTRES[:3], 153, ["Ours", "3.3", "4.4"])
    page.rule(100, 300, 157)
    page.vertical(180, 113, 125.5)
    page.vertical(180, 130.5, 157)
    assert texts(read(page).tables[0])["Ours", "F1"] == "4.4"
