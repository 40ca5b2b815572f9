"""Signs, raised and lowered text, and emphasis in a cell."""

import pytest


@pytest.fixture
def value_of(page, read):
    """The value of a cell that a function draws at (x, y)."""

    def value(draw):
        page.text(100, 100, "Table 1: Results.")
        page.table(
            100, 110, [["Method", "Score", "Time"], ["Plain", "71.2", "9"], ["Ours", draw, "8"]], pitch=110
        )
        values = {(row.label, column.label): cell.values for row, column, cell in read(page).tables[0].data()}
        assert not values["Plain", "Score"][0].bold
        (found,) = values["Ours", "Score"]
        return found

    return value


def test_a_minus_sign_and_an_exponent(page, value_of):
    value = value_of(lambda x, y: page.text(page.text(x - 20, y, "−1.5 × 10"), y - 3.6, "−3", size=7))
    assert value.number.value == -0.0015


def test_a_lowered_spread(page, value_of):
    value = value_of(lambda x, y: page.text(page.text(x - 9, y, "76.3"), y + 1.5, "0.4", size=7))
    assert (value.number.text, value.spread.text) == ("76.3", "0.4")


def test_a_small_spread_on_the_line(page, value_of):
    value = value_of(lambda x, y: page.text(page.text(x - 9, y, "76.3"), y, "±0.4", size=6))
    assert (value.number.text, value.spread.text) == ("76.3", "0.4")


@pytest.mark.parametrize("mark", ["2", "†", "a"])
def test_a_footnote_mark_is_no_digit(page, value_of, mark):
    value = value_of(lambda x, y: page.text(page.text(x - 9, y, "76.3"), y - 3.6, mark, size=7))
    assert (value.number.text, value.marks) == ("76.3", (mark,))


def test_an_interval_as_two_distances(page, value_of):
    def draw(x, y):
        end = page.text(x - 9, y, "76.3")
        page.text(end, y - 4, "+0.5", size=7)
        page.text(end, y + 2.5, "−0.4", size=7)

    assert [end.value for end in value_of(draw).interval] == [75.9, 76.8]


@pytest.mark.parametrize("style", [{"font": "bold"}, {"font": "heavy"}, {"state": "2 Tr 0.3 w"}])
def test_bold_by_name_by_weight_and_by_outline(page, value_of, style):
    assert value_of(lambda x, y: page.text(x - 9, y, "76.3", **style)).bold


def test_bold_by_overprinting(page, value_of):
    value = value_of(
        lambda x, y: [page.text(x - 9 + dx, y - dy, "76.3") for dx, dy in ((-0.2, 0), (0, 0.3), (0.2, 0))]
    )
    assert (value.number.text, value.bold) == ("76.3", True)


def test_underline_colour_and_shade(page, value_of):
    def draw(x, y):
        page.raw(f"q 1 1 0 rg {x - 30} {792 - y - 3} 60 12 re f Q")
        page.rule(x - 9, page.text(x - 9, y, "76.3", font="italic", state="1 0 0 rg"), y + 1.8)

    value = value_of(draw)
    assert (value.underline, value.italic, value.colour, value.shade) == (True, True, "#ff0000", "#ffff00")


def test_a_white_digit_is_not_read(page, value_of):
    value = value_of(lambda x, y: page.text(page.text(x - 9, y, "1", state="1 g"), y, "6.3"))
    assert value.number.text == "6.3"


def test_a_power_within_a_lowered_spread(page, value_of):
    def draw(x, y):
        end = page.text(page.text(x - 30, y, "76.300"), y + 1.5, "±2×10", size=7)
        page.text(page.text(end, y - 1.2, "−", size=5), y - 1.2, "3", size=5)

    assert value_of(draw).spread.value == 0.002


def test_an_interval_whose_ends_have_powers(page, value_of):
    def draw(x, y):
        end = page.text(page.text(x - 40, y, "5.9 × 10"), y - 3.6, "4", size=7) + 3
        for rise, text in ((5.2, "+7.8×10"), (-3, "−6.6×10")):
            page.text(page.text(end, y - rise, text, size=7), y - rise - 3, "3", size=5)

    assert [end.value for end in value_of(draw).interval] == [52400, 66800]
