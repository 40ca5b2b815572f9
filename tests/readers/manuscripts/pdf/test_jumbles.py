"""Text that is jumbled between a table's rules costs at most that table, and never the paper."""

import random

import pytest

from tests.readers.manuscripts.pdf.writer import HEIGHT, texts

PIECES = ["x", "(", "Acc", "1.5", "22.25", "a long label", "Method", "sum of all parts", "7", "-"]


def jumble(page, rng):
    page.text(100, 100, "Table 1: Jumble.")
    page.rule(100, 400, 110, 0.8)
    page.rule(100, 400, 200, 0.8)
    for _ in range(rng.randrange(3)):
        page.rule(100, 400, rng.randrange(120, 190))
    for _ in range(rng.randrange(4, 30)):
        x, y = 100 + 12 * rng.randrange(20), 122 + 6 * rng.randrange(12)
        page.text(
            x, y, rng.choice(PIECES), size=rng.choice([10, 10, 7]), state=rng.choice(9 * [""] + ["0 Tz"])
        )
    page.text(100, 300, "Table 2: Results.")
    page.table(100, 310, [["Method", "Acc"], ["Plain", "1.1"], ["Ours", "2.2"]])


@pytest.mark.parametrize("seed", range(100))
def test_the_table_below_a_jumble_is_read(page, read, seed):
    jumble(page, random.Random(seed))
    (table,) = (table for table in read(page).tables if table.key == "2")
    assert texts(table) == {("Plain", "Acc"): "1.1", ("Ours", "Acc"): "2.2"}


def test_a_header_that_is_written_from_right_to_left_keeps_its_places(page, read):
    page.text(100, 100, "Table 1: Results.")
    page.rule(100, 400, 110, 0.8)
    page.raw(f"BT /regular 10 Tf 300 {HEIGHT - 122} Td [(Birds) 12300 (Cars)] TJ ET")
    page.rule(100, 400, 127)
    page.row([130, 210, 310], 140, ["Plain", "1.1", "2.2"])
    page.row([130, 210, 310], 152, ["Ours", "3.3", "4.4"])
    page.rule(100, 400, 158, 0.8)
    (table,) = read(page).tables
    assert [column.label for column in table.columns] == ["Cars", "Birds"]
