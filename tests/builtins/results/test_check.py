"""A result file is read in one cached trial."""

import pytest

import claimtest

ROWS = "group,seed,x,y\n" + "".join(f"{g},{s},{g + s / 10},{s}\n" for g in range(5) for s in range(4))
ARGUMENTS = {"file": "runs.csv", "seed_column": "seed"}


@pytest.fixture
def table(bench):
    bench.claim(
        "x", check="results", arguments=ARGUMENTS, for_each={"group": [*range(5)]}, holds_if="x > 2.6"
    )
    bench.claim("y", check="results", arguments=ARGUMENTS | {"where": {"group": 0}}, holds_if="y < 9")
    return bench.write("runs.csv", ROWS)


def test_all_claims_and_cases_share_one_reading(bench, table):
    first = bench.verify()
    assert [claim.verdict for claim in first.claims] == 3 * ["refuted"] + 3 * ["supported"]
    assert [claim.rules[0].estimate for claim in first.claims] == pytest.approx(
        [0.15, 1.15, 2.15, 3.15, 4.15, 1.5]
    )
    assert (first.trials.run, first.trials.cached) == (1, 0)
    again = bench.verify(seed_offset=7)
    assert (again.trials.run, again.trials.cached) == (0, 1)
    assert bench.verify(use_cache=False).trials.run == 1


def test_an_edited_file_is_read_again(bench, table):
    assert bench.claims()["y"].verdict == "supported"
    table.write_text(ROWS.replace("0,3,0.3,3", "0,3,0.3,90"))
    assert bench.claims()["y"].verdict == "inconclusive"


def test_a_fault_in_the_file_is_bad_input_and_comes_with_the_claim_files_faults(bench, table):
    table.write_text(ROWS.replace("0,3,0.3,3", "0,3,0.3,"))
    bench.claim("other", holds_if="x >")
    assert [problem.split(":")[0] for problem in bench.problems()] == ["claims/p/other.yaml", "runs.csv"]
    (bench.root / "claims/p/other.yaml").unlink()
    with pytest.raises(claimtest.InputError, match=r"runs\.csv:5: `y` is empty"):
        bench.verify()
