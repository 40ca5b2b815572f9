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
