from claimtest.readers.manuscripts.assemble import assemble
from claimtest.readers.manuscripts.grid import GridCell, RawGrid
from claimtest.readers.manuscripts.model import HorizontalRule, Place, TextRun


def read(drawing):
    """Cells are parted by `|`; `<` extends the cell on its left, `^` the one above; `---` is a rule."""
    rows, rules = [], []
    for line in drawing.strip().splitlines():
        if line.strip() == "---":
            rules.append(len(rows))
        else:
            rows.append([text.strip() for text in line.split("|")])

    def span(texts, sign):
        return 1 + next((i for i, text in enumerate(texts) if text != sign), len(texts))

    cells = [
        GridCell(
            r, c, (TextRun(text),), Place(), span([b[c] for b in rows[r + 1 :]], "^"), span(row[c + 1 :], "<")
        )
        for r, row in enumerate(rows)
        for c, text in enumerate(row)
        if text not in ("<", "^")
    ]
    lines = tuple(HorizontalRule(row, 0, len(rows[0]) - 1) for row in rules)
    return assemble(source="pdf", files=[], grids=[RawGrid("1", "", Place(), tuple(cells), lines)]).tables


def values(drawing):
    (table,) = read(drawing)
    return {f"{row.name}.{column.name}": cell.text for row, column, cell in table.data() if cell.values}


def test_headers_form_a_tree_and_spacing_columns_are_left_out():
    (table,) = read("""
        Method | CIFAR | <     | | SVHN
        ^      | Acc ↑ | NLL ↓ | | Acc
        ---
        Ours [12] | 1.0 | 2.0  | | 3.0
    """)
    assert [(column.path, column.name, column.better) for column in table.columns] == [
        (("CIFAR", "Acc ↑"), "cifar_acc", "higher"),
        (("CIFAR", "NLL ↓"), "cifar_nll", "lower"),
        (("SVHN Acc",), "svhn_acc", ""),
    ]
    assert [row.label for row in table.rows] == ["Ours"]


def test_numbers_can_be_headers():
    assert values("""
               | Shots | <
        Method | 1     | 5
        ---
        A      | 40.5  | 60.5
    """) == {"a.shots_1": "40.5", "a.shots_5": "60.5"}
    assert values("Noise | 0.1 | 0.2\n---\nA | 7 | 8\nB | 5 | 6")["b._0_2"] == "6"


def test_a_table_without_a_header_loses_no_row():
    assert values("Rate | 0.1\n---\nEpochs | 20\n---\nBatch | 64") == {
        "rate.column_1": "0.1",
        "epochs.column_1": "20",
        "batch.column_1": "64",
    }


def test_a_group_enters_a_name_only_where_it_is_needed():
    (table,) = read("""
        Method | Acc | F1
        ---
        Small  | <   | <
        Base   | 1   | 2
        Ours   | 3   | 4
        ---
        Large  |     |
        Ours   | 5   | 6
    """)
    assert [(row.name, row.group, row.block) for row in table.rows] == [
        ("base", "Small", 0),
        ("small_ours", "Small", 0),
        ("large_ours", "Large", 1),
    ]


def test_a_label_that_is_printed_once_stands_for_its_block():
    assert values("""
        Data  | Method | Acc
        ---
              | A      | 1
        MNIST | B      | 2
              | C      | 3
        ---
        SVHN  | A      | 4
              | B      | 5
    """) == {"mnist_a.acc": "1", "mnist_b.acc": "2", "mnist_c.acc": "3", "svhn_a.acc": "4", "svhn_b.acc": "5"}


def test_a_label_on_two_lines_is_one_label():
    (table,) = read(
        "M | Width | Acc\n---\nA | 4 | 1.5\n(large) | 8 | 2.5\n---\nB | 4 | 3.5\n(small) | 8 | 4.5"
    )
    assert [row.name for row in table.rows] == ["a_large_4", "a_large_8", "b_small_4", "b_small_8"]


def test_a_total_without_a_label_does_not_take_the_label_above():
    assert list(values("Set | N\n---\nTrain | 8\nTest | 2\n | 10")) == ["train.n", "test.n", "row_3.n"]


def test_ticks_name_the_rows_of_an_ablation():
    assert values("Mixup | EMA | Acc\n---\n✓ | | 1\n✓ | ✓ | 2\n✗ | ✓ | 3") == {
        "mixup.acc": "1",
        "mixup_ema.acc": "2",
        "ema.acc": "3",
    }


def test_rows_with_one_label_are_told_apart_by_a_setting_or_a_number():
    assert values("Net | Depth | Acc\n---\nA | 18 | 70.1\nA | 50 | 75.3")["a_50.acc"] == "75.3"
    assert values("Net | Acc\n---\nA | 70.1\nA | 75.3") == {"a_1.acc": "70.1", "a_2.acc": "75.3"}


def test_a_second_header_starts_a_second_part():
    first, second = read("Method | A | B\n---\nx | 1 | 2\n---\nMethod | C | D\n---\nx | 3 | 4")
    assert (first.key, second.key) == ("1a", "1b")
    assert [(column.name, cell.text) for _, column, cell in second.data()] == [("c", "3"), ("d", "4")]


def test_a_row_of_words_among_settings_is_no_header():
    found = values("| A | B\n---\nRate | 1 | 2\n---\nOptimiser | Adam | SGD\n---\nEpochs | 3 | 4")
    assert found["epochs.b"] == "4"


def test_a_spread_in_a_column_or_row_of_its_own_joins_its_number():
    assert values("M | Acc | < | <\n---\nA | 7.1 | ± | 0.2") == {"a.acc": "7.1 ± 0.2"}
    assert values("M | Acc\n---\nA | 7.1\n | (0.2)\nB | 8.1\n | (0.3)") == {
        "a.acc": "7.1 (0.2)",
        "b.acc": "8.1 (0.3)",
    }


def test_two_values_in_a_cell_are_named_by_the_header():
    (table,) = read("M | Dev EM/F1 | Size\n---\nA | 1.5/2.5 | 3/4")
    assert [column.value_names for column in table.columns] == [("dev_em", "f1"), ("size_1", "size_2")]


def test_the_decimal_mark_is_chosen_for_the_whole_table():
    def numbers(drawing):
        return [value.number.value for cell in read(drawing)[0].cells for value in cell.values]

    assert numbers("M | a | b | c\n---\nA | 1,250 | 0,5 | 7,25") == [1.25, 0.5, 7.25]
    assert numbers("M | a | b | c\n---\nA | 1,250 | 0.5 | 7,25") == [1250, 0.5]
    assert numbers("M | a | b | c\n---\nA | (5,5) | (20,5) | 7") == [7]


def test_two_lists_side_by_side_are_two_parts():
    for header in ("Name | Value | Name | Value\n---\n", " | Value | | Value\n---\n", ""):
        parts = read(header + "Rate | 0.1 | Epochs | 20\nDecay | 0.9 | Batch | 64")
        assert [[(row.name, cell.text) for row, _, cell in part.data()] for part in parts] == [
            [("rate", "0.1"), ("decay", "0.9")],
            [("epochs", "20"), ("batch", "64")],
        ]


def test_a_row_that_adds_to_another_is_told_apart_by_it():
    assert list(values("M | Acc\n---\nA | 1.5\n+ EMA | 2.5\nB | 3.5\n+ EMA | 4.5")) == [
        *("a.acc", "a_plus_ema.acc", "b.acc", "b_plus_ema.acc")
    ]


def test_rows_are_named_by_the_next_column_if_the_first_is_empty():
    assert values("""
        Model | Seed | Acc
        ---
        Small | <    | <
              | 1    | 70.5
              | 2    | 71.5
    """) == {"_1.acc": "70.5", "_2.acc": "71.5"}


def stacked(header, between):
    return read(f"""
        {header}
        ---
        Base | 1.1 | 2.2
        Ours | 3.3 | 4.4
        ---
        {between}
        ---
        Base | 5.5 | 6.6
        Ours | 7.7 | 8.8
    """)


def columns_of(tables):
    return [[column.label for column in table.columns] for table in tables]


def test_a_second_header_of_numbers_starts_a_part():
    assert columns_of(stacked("Depth | 10 | 20", "Width | 64 | 128")) == [["10", "20"], ["64", "128"]]


def test_a_mean_between_two_blocks_is_no_header():
    assert columns_of(stacked("Depth | 10 | 20", "Mean | 2.2 | 3.3")) == [["10", "20"]]


def test_a_second_top_header_keeps_the_headers_below_the_first():
    tables = stacked("| Cars | <\n Method | Acc | F1", "| Birds | <")
    assert columns_of(tables) == [["Cars / Acc", "Cars / F1"], ["Birds / Acc", "Birds / F1"]]
    assert [cell.text for _, _, cell in tables[1].data()] == ["5.5", "6.6", "7.7", "8.8"]


def test_a_second_header_in_a_grid_with_a_rule_below_each_row():
    def ruled(*rows):
        return columns_of(
            read("\n---\n".join(["Cars | Acc | F1", "Base | 1.1 | 2.2", "Ours | 3.3 | 4.4", *rows]))
        )

    assert ruled("Birds | Top | Low", "Base | 5.5 | 6.6", "Ours | 7.7 | 8.8") == [
        ["Acc", "F1"],
        ["Top", "Low"],
    ]
    assert ruled("Solver | Adam | SGD", "Rate | 5.5 | 6.6", "Decay | 7.7 | 8.8") == [["Acc", "F1"]]


def test_a_second_lower_header_keeps_the_headers_above_the_first():
    tables = read("""
        Method | Acc | F1  | Acc  | F1
               | K=3 | <   | K=5  | <
        ---
        Base   | 1.1 | 2.2 | 3.3  | 4.4
        Ours   | 1.5 | 2.5 | 3.5  | 4.5
               | K=9 | <   | K=20 | <
        Base   | 5.1 | 6.2 | 7.3  | 8.4
        Ours   | 5.5 | 6.5 | 7.5  | 8.5
    """)
    assert columns_of(tables)[1] == ["Acc / K=9", "F1 / K=9", "Acc / K=20", "F1 / K=20"]


def test_two_lists_side_by_side_whose_labels_have_different_headers():
    tables = read("""
        Object | Count | Relation | Count
        ---
        Car    | 47    | Near     | 125
        Bus    | 41    | Behind   | 99
    """)
    found = [{row.label: cell.text for row, _, cell in table.data()} for table in tables]
    assert found == [{"Car": "47", "Bus": "41"}, {"Near": "125", "Behind": "99"}]


def test_a_setting_that_is_printed_once_names_all_its_rows():
    assert (
        values("""
        Model | Tokens | Heat | Score
        ---
        Ours  | 100    | 0.1  | 10.92
        ^     |        | 0.7  | 10.55
        ^     | 200    | 0.1  | 11.76
        ^     |        | 0.7  | 11.31
    """)["ours_200_0_7.score"]
        == "11.31"
    )
