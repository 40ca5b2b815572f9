"""Only runs count as runs, and none is lost in silence."""

import pytest

RUNS = "seed,x\n0,76.4\n1,75.1\n2,77.9\n"
STEPS = "method,seed,step,x\n" + "".join(
    f"{arm},{seed},{step},{step + seed}\n"
    for arm in ("ours", "base")
    for seed in range(5)
    for step in (100, 200)
    if (arm, step) != ("ours", 200) or seed < 3
)


@pytest.fixture
def write(bench):
    def write(text, rule="x > 0", *, paired=True, **arguments):
        bench.write("r.csv", text)
        unit = {} if "unit_column" in arguments else {"seed_column": "seed"}
        bench.claim(
            check="results", arguments={"file": "r.csv"} | unit | arguments, holds_if=rule, paired=paired
        )
        return bench

    return write


@pytest.mark.parametrize(
    "label", ["mean (3 seeds)", "Mittelwert", "Mean acc.", "best", "平均", "avg3", "Mean3"]
)
@pytest.mark.parametrize("prefix", ["", "run-"])
def test_a_summary_row_is_refused_in_any_language(write, label, prefix):
    text = "seed,x\n" + "".join(f"{prefix}{seed},{seed}\n" for seed in range(3)) + f"{label},1\n"
    (problem,) = write(text).problems()
    assert problem.startswith(f"r.csv:5: `{label}` looks like a summary")


@pytest.mark.parametrize("labels", ["red green blue", "a1f 9bc d07", "best_1 best_2 best_3", "#1 #2 #3"])
def test_runs_may_have_any_names(write, labels):
    text = "seed,x\n" + "".join(f"{label},{value}\n" for value, label in enumerate(labels.split()))
    assert write(text).one().rules[0].points == [0, 1, 2]


def test_a_commented_row_is_left_out_and_named(write):
    claim = write(RUNS + "#3,10\n # 4,20\n").one()
    assert claim.rules[0].points == [76.4, 75.1, 77.9]
    assert claim.notes[0].endswith("line 5, 6.")


@pytest.mark.parametrize(
    ("where", "points", "notes"), [("1.10", [3, 4], 1), (["1.1", "1.10"], [1, 2, 3, 4], 0)]
)
def test_where_tells_versions_apart(write, where, points, notes):
    claim = write("seed,x,v\n0,1,1.1\n1,2,1.1\n2,3,1.10\n3,4,1.10\n", where={"v": where}).one()
    assert (claim.rules[0].points, len(claim.notes)) == (points, notes)


@pytest.mark.parametrize(
    "text",
    [
        'seed,x,lr\n0,1.200,"0,5"\n1,950,"0,5"\n',
        "seed;x;v\n0;1.200;1.2\n1;950;1.2\n",
        "seed;x;lr\n0;1,200;0,5\n1;950;0,5\n",
    ],
)
def test_a_mark_that_may_group_thousands_is_not_settled_by_another_column(write, text):
    (problem,) = write(text).problems()
    assert "1200" in problem and "add `decimal" in problem


def test_runs_that_never_reached_the_step_are_named(write):
    options = {"arm_column": "method", "paired": False}
    (problem,) = write(STEPS, "ours.x > base.x", where={"step": 200}, **options).problems()
    assert "`seed` `3`, `4` of `ours`, but none where `step` is `200`" in problem
    assert write(STEPS, "ours.x > base.x", where={"step": 100}, **options).one().rules[0].n == 5
    assert (
        write(STEPS, "ours.x > base.x", where={"step": 200, "seed": [0, 1, 2]}, **options).one().rules[0].n
        == 3
    )


def test_runs_that_lack_another_kind_of_row_are_noted(write):
    claim = write(STEPS.replace("step", "size"), "ours.x > 0", arm_column="method", where={"size": 200}).one()
    assert "`seed` `3`, `4` of `ours`" in claim.notes[0]


@pytest.mark.parametrize(
    ("values", "noted"),
    [
        ([76.4, 75.1] * 10, True),
        ([0.76431, 0.75112, 0.76431, 0.77003], True),
        ([76.4, 75.1, 76.4, 77.0], False),
    ],
)
def test_runs_that_look_copied_are_noted(write, values, noted):
    claim = write("seed,x\n" + "".join(f"{seed},{value}\n" for seed, value in enumerate(values))).one()
    assert any("copied" in note for note in claim.notes) == noted


def test_a_long_cell_in_another_column_is_no_fault(write):
    claim = write(f"id,x,text\n1,1,{'a' * 200_000}\n2,2,b\n", unit_column="id").one()
    assert claim.rules[0].points == [1, 2]


@pytest.mark.parametrize("text", ["seed,x\n0,30%\n1,31%\n2,29%\n", "seed,x (%)\n0,30\n1,31\n2,29\n"])
def test_percentages_in_a_file_are_not_mistaken_for_shares(write, text):
    assert [write(text, rule).one().verdict for rule in ("x > 0.5", "x > 50%")] == ["inconclusive", "refuted"]


def test_a_fraction_inside_a_function_of_percentages_is_not_guessed(write):
    rules = ("abs(x - 0.3) < 0.05", "abs(x - 30%) < 5%", "abs(x - 30) < 5")
    verdicts = [write("seed,x\n0,30%\n1,31%\n2,28%\n3,31%\n", rule).one().verdict for rule in rules]
    assert verdicts == ["inconclusive", "supported", "supported"]


def test_a_merge_conflict_is_named(write):
    problems = write(RUNS + "<<<<<<< HEAD\n3,70\n=======\n3,71\n>>>>>>> other\n").problems()
    assert problems[0].startswith("r.csv:5: there is a merge conflict")
