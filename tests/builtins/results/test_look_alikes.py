"""Rows and cells that look like something else: a summary, a dead run, a version, a share."""

import pytest

VALUES = (76.4, 75.1, 77.9, 76.8, 75.7)


@pytest.fixture
def table(bench):
    """A claim on a file with the given columns, and with `seed` and `x` unless they are given."""

    def write(columns, rule="x > 0", **arguments):
        count = len(next(iter(columns.values())))
        columns = {"seed": range(count), "x": VALUES[:count]} | columns
        rows = [columns, *zip(*columns.values(), strict=True)]
        bench.write("r.csv", "".join(",".join(map(str, row)) + "\n" for row in rows))
        unit = {} if "unit_column" in arguments else {"seed_column": "seed"}
        bench.claim(check="results", arguments={"file": "r.csv"} | unit | arguments, holds_if=rule)
        return bench

    return write


@pytest.mark.parametrize(
    ("kind", "labels"),
    [
        ("unit_column", "cifar10 cifar100 svhn mnist"),
        ("unit_column", "sst2 sst5 mnli qqp rte"),
        ("seed_column", "12345678 90817263 a3f9c1de"),
        ("seed_column", "run1 run2 run2_retry"),
    ],
)
def test_names_that_only_partly_end_in_numbers_are_all_read(table, kind, labels):
    assert table({"seed": labels.split()}, **{kind: "seed"}).one().rules[0].n == len(labels.split())


@pytest.mark.parametrize("label", ["0-2", "3 seeds", "Mittelwert 3", "25%", "//3"])
def test_a_summary_row_is_refused_although_its_label_has_digits(table, label):
    (problem,) = table({"seed": [0, 1, 2, label]}).problems()
    assert f"`{label}` looks like a summary" in problem


@pytest.mark.parametrize("label", ["macro avg", "Weighted average", "Average (3 tasks)"])
def test_an_average_under_named_items_is_refused(table, label):
    (problem,) = table({"seed": ["cat", "dog", "cow", label]}, unit_column="seed").problems()
    assert f"`{label}` looks like a summary" in problem


@pytest.mark.parametrize(
    ("heading", "kept", "other"),
    [("tokenizer", "bpe", "word"), ("background", "1", "0"), ("num_epochs", 90, 30), ("time_limit", 90, 30)],
)
def test_where_may_choose_runs_by_a_setting_that_is_named_like_a_step(table, heading, kept, other):
    claim = table({heading: [kept] * 3 + [other] * 2}, where={heading: kept}).one()
    assert (claim.rules[0].points, claim.notes) == ([*VALUES[:3]], [])


@pytest.mark.parametrize("heading", ["globalStep", "num_updates", "total_timesteps", "Iteration"])
def test_a_run_that_died_is_named_however_its_steps_are(table, heading):
    (problem,) = table({"seed": [0, 0, 1, 1, 2], heading: [1, 2, 1, 2, 1]}, where={heading: 2}).problems()
    assert "there are rows for `seed` `2`, but none where" in problem


def test_runs_left_out_for_having_crashed_are_noted(table):
    claim = table({"State": ["finished"] * 4 + ["crashed"]}, where={"state": "finished"}).one()
    assert "there are rows for `seed` `4`, but none where `State` is `finished`" in claim.notes[0]


def test_a_learning_rate_with_a_trailing_zero_is_no_other_version(table):
    assert table({"lr": ["0.001", "0.0010", "1e-3"]}, where={"lr": "0.001"}).one().rules[0].n == 3


def test_long_ids_that_round_to_one_float_are_told_apart(table):
    jobs = [2**60 + 1] * 2 + [2**60] * 2
    assert table({"job": jobs}, where={"job": str(jobs[0])}).one().rules[0].points == [*VALUES[:2]]


@pytest.mark.parametrize(
    ("rule", "verdict"),
    [("x / 100 > 0.25", "supported"), ("0.01 * x > 0.5", "refuted"), ("0.2 < x < 1", "inconclusive")],
)
def test_only_a_number_that_can_be_a_share_is_in_doubt(table, rule, verdict):
    assert table({"x": ["30%", "31%", "29%"]}, rule).one().verdict == verdict


def test_a_percentage_in_a_heading_is_not_the_columns_unit(table):
    assert (
        table({"acc with 10% data": [0.7, 0.71, 0.69]}, "acc_with_10_data > 0.5").one().verdict == "supported"
    )


@pytest.mark.parametrize(("repeated", "noted"), [(0.7643123412345671, True), (23 / 30, False)])
def test_a_repeated_value_with_all_its_digits_is_noted_unless_it_is_a_plain_fraction(table, repeated, noted):
    claim = table({"x": [repeated, 0.7, repeated, 0.8]}).one()
    assert any("copied" in note for note in claim.notes) == noted


def test_a_printed_spread_that_may_be_relative_is_refused(bench):
    bench.claim(check="summary", arguments={"x": {"mean": 1200, "sd": "2%", "n": 5}}, holds_if="x > 1190")
    (problem,) = bench.problems()
    assert "write 24" in problem
