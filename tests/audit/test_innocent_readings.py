"""Each table has an exception with an innocent reading, and then the same exception without that reading."""

import pytest

TASKS = """
    Policy | Push | Lift | Pour | Open | Average
    Flat | 31.2 | 44.7 | {} | 0.0 | {}
    Deep | 52.9 | 61.3 | 12.4 | 27.0 | 38.4
    Wide | 70.1 | 48.6 | 33.8 | 9.5 | 40.5
    Tall | 18.3 | 77.2 | 56.9 | 41.6 | 48.5
    Ours | 84.4 | 69.0 | 47.7 | 62.1 | 65.8
"""
SIGNS = {"Fever": 0.312, "Cough": 0.127, "Rash": 0.581, "Ache": 0.046, "Chill": 0.733, "Faint": 0.264}
WARDS = 4127, 2386, 1753


def levels(paper, table):
    return [level for level, _, _ in paper.findings(table)]


@pytest.mark.parametrize(("average", "level"), [("32.0", "query"), ("29.3", "mismatch")])
def test_a_mean_may_leave_out_the_zeros(paper, average, level):
    assert levels(paper, TASKS.format("20.1", average)) == [level]


@pytest.mark.parametrize(
    ("known", "expected"), [((3900, 2250, 1650), 3 * ["query"]), ((3900, *WARDS[1:]), ["mismatch"])]
)
def test_a_row_that_is_off_in_every_column_may_have_its_own_total(paper, known, expected):
    def row(name, share, totals):
        counts = [round(share * size) + index for index, size in enumerate(WARDS)]
        cells = [f"{count} ({100 * count / total:.1f})" for count, total in zip(counts, totals, strict=True)]
        return " | ".join([name, *cells])

    rows = [row(name, share, WARDS) for name, share in SIGNS.items()]
    top = ["Sign | North | South | West", "Patients | 4127 | 2386 | 1753"]
    assert levels(paper, "\n".join([*top, *rows, row("Death", 0.41, known)])) == expected


def test_a_count_that_is_one_percent_of_an_unprinted_total_is_no_divisor(paper):
    counts = {"Oak": 1468, "Elm": 40, "Ash": 892, "Fir": 2216, "Yew": 3108, "Box": 612}
    rows = [f"{name} | {count} ({count / 40:.1f})" for name, count in counts.items()]
    assert levels(paper, "\n".join(["Tree | N (%)", *rows, "Bay | 1784 (46.4)"])) == ["query"]


@pytest.mark.parametrize(("gap", "level"), [("4.31", "query"), ("7.77", "mismatch")])
def test_a_gap_may_be_to_the_best_of_its_row(paper, gap, level):
    costs = [(161.37, 163.02), (248.91, 250.11), (377.45, 380.97), (512.08, 513.64), (640.73, 647.19)]
    rows = [
        f"{'ABCDE'[index]} | {ours} ({100 * (ours - greedy) / ours:.2f}%) | {greedy + 40:.2f} | {greedy}"
        for index, (greedy, ours) in enumerate(costs)
    ]
    table = ["Size | Ours | Exact | Greedy", *rows, f"F | 83.45 ({gap}%) | 80.00 | 82.10"]
    assert levels(paper, "\n".join(table)) == [level]


@pytest.mark.parametrize(
    ("unit", "found", "expected"), [("k", "512", []), ("k", "0.9k", ["mismatch"]), ("GB", "512", ["query"])]
)
def test_a_count_in_thousands_is_not_divided_into_one_in_ones(paper, unit, found, expected):
    sizes = [(84.3, 61.7), (52.6, 11.9), (37.1, 33.4), (96.8, 40.2), (71.5, 8.3), (28.9, 17.6)]
    rows = [f"{'ABCDEF'[i]} | {a}{unit} | {b}{unit} | {100 * b / a:.2f}" for i, (a, b) in enumerate(sizes)]
    table = ["Set | Names | Found | Ratio (%)", *rows, f"G | 1.7{unit} | {found} | 30.12"]
    assert levels(paper, "\n".join(table)) == expected


@pytest.mark.parametrize(
    ("heading", "expected"),
    [*((name, []) for name in ("p-val.", "P values", "p", "Sig.", "t-stat")), ("Fir", ["mismatch"])],
)
def test_a_p_value_need_not_rise_with_the_cut_off(paper, heading, expected):
    table = f"""
        Metric | Ash | Box | Elm | Oak | Yew | {heading}
        Recall@10 | 0.112 | 0.137 | 0.094 | 0.151 | 0.168 | 0.031
        Recall@50 | 0.274 | 0.259 | 0.231 | 0.346 | 0.305 | 0.002
    """
    assert levels(paper, table) == expected
