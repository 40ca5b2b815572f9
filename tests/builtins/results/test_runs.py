import json
import math
import random
import subprocess
import sys

import pytest

from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.loading import load_table
from claimtest.builtins.results.lock_content import content_of
from claimtest.builtins.results.measuring import measure
from claimtest.builtins.results.storage import pack, unpack
from claimtest.errors import InputError

CLEAN = "method,seed,acc\nours,0,76.3\nours,1,76.85\nbase,0,75.1\nbase,1,-0.5\n"
EXPECTED = {
    "ours": {"0": {"acc": 76.3}, "1": {"acc": 76.85}},
    "base": {"0": {"acc": 75.1}, "1": {"acc": -0.5}},
}
RECORDS = [
    {"method": arm, "seed": int(seed), **metrics}
    for arm, runs in EXPECTED.items()
    for seed, metrics in runs.items()
]
JSON_LINES = "".join(json.dumps(record) + "\n" for record in RECORDS)
DECIMAL_COMMA = CLEAN.replace(",", ";").replace(".", ",")


@pytest.fixture
def read(tmp_path):
    def read(content, name="runs.csv", *, wanted=("acc",), arms=("ours", "base"), paired=True, **options):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        given = ResultsArguments.model_validate(
            {"file": name, "unit_column": "seed", "arm_column": "method"} | options
        )
        tables = unpack(pack([load_table(tmp_path, given.to_read())]))
        return json.loads(content_of(measure(tables, given, {*wanted}, {*arms}, paired=paired)))

    return read


@pytest.fixture
def refusal(read):
    def refusal(content, **options):
        with pytest.raises(InputError) as caught:
            read(content, **options)
        return str(caught.value)

    return refusal


@pytest.fixture
def column(read):
    def column(*cells, separator=";", **options):
        rows = [f'{seed}{separator}"{cell}"' for seed, cell in enumerate(cells)]
        runs = read("\n".join([f"seed{separator}acc", *rows]), arm_column=None, arms=set(), **options)
        return [metrics["acc"] for metrics in runs[""].values()]

    return column


def each_line(text, change):
    return "".join(change(line) + "\n" for line in text.splitlines())


SAVED_FORMS = {
    "clean": CLEAN,
    "bom and crlf": CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
    "excel unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "semicolons": CLEAN.replace(",", ";"),
    "decimal commas": DECIMAL_COMMA,
    "quoted decimal commas": each_line(DECIMAL_COMMA, lambda line: '"' + line.replace(";", '","') + '"'),
    "spaces around quotes": each_line(CLEAN, lambda line: ' "' + line.replace(",", '" , "') + '" '),
    "percent signs": each_line(CLEAN, lambda line: line + "%" * line[-1].isdigit()),
    "french percent": each_line(DECIMAL_COMMA, lambda line: line + "\u202f%" * line[-1].isdigit()),
    "title rows": '"Table 2": accuracy, by method, by seed\nseed,42\n\n' + CLEAN,
    "sep line": "sep=;\n" + DECIMAL_COMMA,
    "blank rows": CLEAN.replace("\n", "\n\n,,\n  \n"),
    "stray spaces": CLEAN.replace(",", " ,\u00a0"),
    "trailing separator": each_line(CLEAN, lambda line: line + ","),
    "trailing separator in rows only": CLEAN.replace("\n", ",\n").replace("acc,", "acc"),
    "index column": each_line(CLEAN, lambda line: "," + line),
    "headings for people": CLEAN.replace("method,seed,acc", "Method,SEED,Acc. (%)"),
    "arm in another case": CLEAN.replace("ours,0", "Ours,0"),
    "full width": CLEAN.replace("ours,0,76.3", "ｏｕｒｓ,０,７６．３"),
    "colour codes": CLEAN.replace("76.3", "\x1b[32m76.3\x1b[0m"),
    "seeds as floats": CLEAN.replace("ours,1", "ours,1.0"),
    "minus sign and exponent": CLEAN.replace("-0.5", "\u22125E\u221201"),
    "units row": CLEAN.replace("acc\n", "acc\n,-,%\n"),
    "two files joined": CLEAN.replace("base,0", "method,seed,acc\nbase,0"),
    "comment and fence": f"```csv\n{CLEAN}# run on two cards\n```\n",
    "markdown": each_line(CLEAN, lambda line: f"| {line.replace(',', ' | ')} |").replace(
        "acc |\n", "acc |\n|:--|--:|---|\n"
    ),
    "other arms are not read": CLEAN + "oracle,7,n/a\nTotal,2,227.75\n",
    "other columns are not read": each_line(CLEAN, lambda line: line + ',"see, note"'),
    "json lines": JSON_LINES,
    "json array": json.dumps(RECORDS, indent=2),
    "json with comments and commas": "// runs\n" + JSON_LINES.replace("\n", ",\n\n"),
    "json numbers as text": JSON_LINES.replace("76.3", '"76.3"'),
}


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms_read_like_the_clean_file(read, form):
    runs = read(SAVED_FORMS[form])
    assert runs == EXPECTED
    assert list(runs) == ["ours", "base"]


REFUSALS = {
    "empty cell": (CLEAN.replace("76.85", ""), ":3: `acc` is empty"),
    "not a number": (CLEAN.replace("76.85", "n/a"), ":3: `n/a` in `acc` is not a finite number"),
    "overflow": (CLEAN.replace("76.85", "1e999"), ":3: `1e999` in `acc` is not a finite"),
    "footnote mark": (CLEAN.replace("76.85", "76.8¹"), ":3: `76.8¹`"),
    "mean and spread": (CLEAN.replace("76.85", "76.8 ± 0.2"), "use `check: summary`"),
    "mixed percent": (CLEAN.replace("76.85", "76.85%"), ":3: `acc` has `76.85%` here but `76.3` on line 2"),
    "mixed marks": (DECIMAL_COMMA.replace("76,85", "76.85"), "use one decimal mark"),
    "unquoted comma": (CLEAN.replace("76.85", "76,85"), ":3: this row has 4 cells, but the header has 3"),
    "comma hidden by an empty column": (
        each_line(CLEAN, lambda line: line + ",").replace("acc,", "acc,note").replace("76.85", "76,85"),
        ":3: this row has 5 cells",
    ),
    "short row": (CLEAN + "base,2", ":6: this row has 2 cells"),
    "open quote": (CLEAN.replace("76.85", '"76.85'), ":3: a quoted cell is not closed"),
    "missing seed": (CLEAN + "ours,2,77\n", ":6: `base` has no row for `seed` `2`"),
    "repeated seed": (CLEAN + "ours,01,77\n", ":6: `seed` `01` of `ours` is already on line 3"),
    "empty seed": (CLEAN + "ours,,77\n", ":6: `seed` is empty"),
    "empty arm": (CLEAN + ",2,77\n", ":6: `method` is empty"),
    "summary rows": (CLEAN + "ours,mean,76\nbase,mean,37\n", ":6: `mean` looks like a summary"),
    "misspelt arm": (CLEAN.replace("ours", "our"), "no arm `ours` in `method`; did you mean `our`?"),
    "two spellings": (CLEAN.replace("ours,1", "ours.,1"), ":3: the arm `ours` could mean `ours`, `ours.`"),
    "misspelt metric": (CLEAN.replace("acc", "accy"), "did you mean `accy`?"),
    "no seed column": (CLEAN.replace("seed", "trial"), "the columns are `method`, `trial`, `acc`"),
    "repeated column": (each_line(CLEAN, lambda line: line + ",acc"), "`acc` could mean column 3 and 4"),
    "header only": ("method,seed,acc\n", "no rows under the header"),
    "empty": ("\n", "the file is empty"),
    "too wide": ("seed" + ",x" * 10_000 + "\n", "more than 10,000 columns"),
    "json cut short": (JSON_LINES[:-8], ":4: this record is not valid JSON"),
    "json array cut short": (json.dumps(RECORDS)[:-1], "no closing `]`"),
    "json nan": (JSON_LINES.replace("76.85", "NaN"), ":2: `NaN` in `acc`"),
    "json null": (JSON_LINES.replace("76.85", "null"), ":2: `acc` is empty"),
    "json repeated key": (JSON_LINES.replace("76.85", '1, "acc": 2'), ":2: the key `acc` is repeated"),
    "json too deep": (JSON_LINES + '{"a":' * 100_000, ":5: this record is not valid JSON: nested too deeply"),
}


@pytest.mark.parametrize("case", REFUSALS)
def test_doubtful_input_is_named(refusal, case):
    content, message = REFUSALS[case]
    assert message in refusal(content)


def test_all_problems_come_at_once_in_line_order(refusal):
    lines = refusal(CLEAN.replace("76.3", "").replace("-0.5", "x") + "ours,0,1\n").splitlines()
    assert [line.split(":")[1] for line in lines] == ["2", "5", "6"]


def test_a_flood_of_problems_is_cut_short(refusal):
    lines = refusal(CLEAN + "".join(f"ours,{seed},x\n" for seed in range(2, 102)), paired=False).splitlines()
    assert (len(lines), lines[-1]) == (21, "runs.csv: and 80 more problems")


@pytest.mark.parametrize(
    ("cells", "options", "values"),
    [
        (["1.234", "2.5"], {}, [1.234, 2.5]),
        (["1,234", "0,125"], {}, [1.234, 0.125]),
        (["1.234", "987"], {"separator": ","}, [1.234, 987]),
        (["1,234", "12,345.5"], {}, [1234, 12345.5]),
        (["1.234", "1.234.567"], {}, [1234, 1234567]),
        (["1 234,5", "1'000"], {}, [1234.5, 1000]),
        (["1,234", "987"], {"decimal": "."}, [1234, 987]),
        (["1,234", "987"], {"decimal": ","}, [1.234, 987]),
        ([".5", "+5.", "1e-3"], {}, [0.5, 5, 0.001]),
        (["TRUE", "false", "1"], {}, [1, 0, 1]),
    ],
)
def test_decimal_marks_follow_the_evidence(column, cells, options, values):
    assert column(*cells, **options) == values


@pytest.mark.parametrize("cells", [["1,234", "987"], ["1.234", "987"], ["75.125", "76,3"], ["1,234", "0.5"]])
def test_an_ambiguous_number_is_never_guessed(column, cells):
    with pytest.raises(InputError, match=r"runs.csv:2: .* could be .* add `decimal"):
        column(*cells)


def test_another_column_can_show_the_decimal_mark(read):
    runs = read("seed;acc;loss\n0;76,125;0,5\n", arm_column=None, arms=set())
    assert runs == {"": {"0": {"acc": 76.125}}}


def test_a_declared_mark_is_enforced_but_spares_json_numbers(read, refusal):
    assert "`76.3` does not have the decimal comma" in refusal(CLEAN, decimal=",")
    assert read(JSON_LINES, decimal=",") == EXPECTED


GRID = "method;seed;lr;split;acc\n" + "".join(
    f"ours;{seed};{lr};{split};{seed + 10 * i + 100 * j}\n"
    for j, split in enumerate(["val", "Test"])
    for i, lr in enumerate(["0,001", "0,01"])
    for seed in range(2)
)


def test_where_compares_numbers_by_value_and_words_without_case(read):
    runs = read(GRID, arms={"ours"}, where={"lr": "1e-2", "split": "test", "seed": ["0", "1"]})
    assert runs == {"ours": {"0": {"acc": 110}, "1": {"acc": 111}}}


def test_where_names_what_it_cannot_find(refusal):
    assert "did you mean `Test`?" in refusal(GRID, arms={"ours"}, where={"split": "tests"})
    assert "no row meets all" in refusal(GRID, arms={"ours"}, where={"split": "val", "acc": "111"})
    assert "the rows differ in `split`" in refusal(GRID, arms={"ours"}, where={"lr": "0.01"})


@pytest.mark.parametrize("cell", ["", "#REF!", "test."])
def test_where_does_not_lose_a_run_to_a_damaged_cell(read, refusal, cell):
    options = {"arms": {"ours"}, "where": {"lr": "0.01", "split": "test"}, "paired": False}
    assert ":10: `split` is " in refusal(GRID + f"ours;2;0,01;{cell};5\n", **options)
    assert read(GRID + f"ours;1;0,01;{cell};5\n", **options)["ours"]["1"] == {"acc": 111}


def test_unpaired_arms_keep_their_own_seeds(read):
    runs = read(CLEAN + "ours,9,77\n", paired=False)
    assert (list(runs["ours"]), list(runs["base"])) == (["0", "1", "9"], ["0", "1"])


def test_rules_can_spell_any_arm_and_column(read):
    text = (
        "Net,seed,Recall@1\nDeepLab,0,1\nDeepLab+,0,2\n3-layer,0,3\n0.1,0,4\nCafe\u0301,0,5\nk,0,6\nK,0,7\n"
    )
    arms = ["deeplab", "deeplab_plus", "_3_layer", "net_0_1", "café", "k", "K"]
    runs = read(text, arm_column="net", arms=set(arms), wanted={"recall_at_1"})
    assert [runs[arm]["0"]["recall_at_1"] for arm in arms] == [1, 2, 3, 4, 5, 6, 7]


def test_nested_json_keys_are_joined(read):
    text = '{"config": {"seed": 3}, "eval": {"acc": 0.5, "solved": true}, "curve": [1, 2]}'
    runs = read(
        text, unit_column="config.seed", arm_column=None, arms=set(), wanted={"eval_acc", "eval_solved"}
    )
    assert runs == {"": {"3": {"eval_acc": 0.5, "eval_solved": 1}}}


def test_a_total_row_is_not_one_more_run(read, refusal):
    options = {"arm_column": None, "arms": set()}
    assert ":4: `Total` looks like" in refusal("note,seed,acc\n,1,5\n,2,6\nTotal,3,11\n", **options)
    assert list(read("seed,acc\ncat,1\nmean,0\ndog,1\n", **options)[""]) == ["cat", "mean", "dog"]


def test_an_old_workbook_is_refused_with_the_remedy(refusal):
    assert "save the table as CSV" in refusal(b"PK\x03\x04\0", name="runs.XLS")


def test_damaged_files_give_finite_numbers_or_a_clear_error(read):
    rng = random.Random(0)
    seeds = [form for form in SAVED_FORMS.values() if isinstance(form, str)]
    pieces = [*',;\t|"\n {}[]:.%-#e0\\\0²', "", "", "\r", "\x1b[", "NaN", '"\\ud800"', "9" * 5000]
    refused = 0
    for _ in range(1500):
        text = rng.choice(seeds)
        for _ in range(rng.randint(1, 3)):
            at = rng.randrange(len(text) + 1)
            text = text[:at] + rng.choice(pieces) + text[at + rng.randrange(3) :]
        try:
            runs = read(text, where=rng.choice([{}, {"seed": ["0", "1"]}]))
        except InputError as error:
            refused += 1
            assert all(
                problem.file == "runs.csv" and 0 < len(problem.message) < 1000 for problem in error.problems
            )
        else:
            assert runs["ours"].keys() == runs["base"].keys()
            assert all(math.isfinite(run["acc"]) for arm in runs.values() for run in arm.values())
    assert 100 < refused < 1400


def test_the_reader_stays_light_enough_for_the_cached_path():
    code = "import sys, claimtest.builtins.results.check; print([*sys.modules.keys() & {'pandas', 'pyarrow', 'torch'}])"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "[]\n"


def test_a_file_of_several_batches_keeps_its_values_and_lines(read, refusal):
    values = {str(seed): seed / 7 for seed in range(100_000)}
    text = "method,seed,acc\n" + "".join(f"ours,{seed},{value}\n\n" for seed, value in values.items())
    assert read(text, arms=["ours"]) == {"ours": {seed: {"acc": value} for seed, value in values.items()}}
    assert "runs.csv:200002: this row has 2 cells" in refusal(text + "ours,5\n", arms=["ours"])
