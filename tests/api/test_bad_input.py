"""A fault stops the claims that it touches, and no others."""

from xml.etree import ElementTree

import pytest

SOUND = {"seeds": 3, "holds_if": "x > -99"}
FAULTS = {
    "a result file": ("runs.csv", "seed,x\n0,1\n1,\n"),
    "a rule": ("claims/second/c.yaml", "title: t\ncheck: noisy:measure\nholds_if: x >"),
    "YAML": ("claims/second/c.yaml", "title: [t"),
    "paper.yaml": ("claims/second/paper.yaml", "titel: t"),
    "a lock": (
        "claims/second/verdicts.lock",
        "format: 1\n<<<<<<< HEAD\nclaims: {}\n=======\n>>>>>>> other\n",
    ),
}


@pytest.fixture(params=FAULTS)
def faulty(request, bench):
    bench.claim(paper="first", **SOUND)
    bench.write("runs.csv", "seed,x\n0,1\n1,2\n")
    bench.claim(
        paper="second",
        check="results",
        arguments={"file": "runs.csv", "seed_column": "seed"},
        holds_if="x > 0",
    )
    bench.write(*FAULTS[request.param])
    return FAULTS[request.param][0]


def test_a_fault_stops_all_or_its_own_paper_and_is_a_warning_for_another(bench, command, faulty):
    for patterns in ([], ["second"]):
        status, output = command("verify", *patterns)
        assert (status, output.partition(":")[0]) == (2, faulty)
    assert not (bench.root / "reports").exists()
    status, output = command("verify", "first")
    assert status == 0
    assert "1 supported" in output and f"warning: {faulty}:" in output


def test_keep_going_judges_the_rest_and_still_fails(bench, command, faulty):
    status, output = command("verify", "--keep-going")
    assert status == 2
    assert bench.results()["claims"][0]["verdict"] == "supported"
    assert f"\n{faulty}:" in output
    assert (
        faulty
        in ElementTree.parse(bench.root / "reports/junit.xml").find(".//testcase[@name='input']/error").text
    )


def test_an_unreadable_claim_settles_nothing_and_holds_back_what_requires_it(bench):
    bench.write("claims/p/paper.yaml", "concerns: {doubt: {text: t}}")
    bench.claim("sound", concerns=["doubt"], **SOUND)
    bench.claim("later", requires=["broken"], **SOUND)
    bench.write("claims/p/broken.yaml", "concerns: [doubt")
    results = bench.verify(keep_going=True)
    assert [claim.verdict for claim in results.claims] == ["error", "skipped", "supported"]
    (concern,) = results.papers[0].concerns
    assert (concern.outcome, concern.undecided) == ("partly answered", ["p/broken"])


@pytest.mark.parametrize("name", ["verify", "accept"])
def test_a_merge_conflict_in_a_lock_is_named(bench, command, name):
    bench.claim(paper="second", **SOUND)
    bench.write(*FAULTS["a lock"])
    status, output = command(name)
    assert status == 2
    assert output.startswith("claims/second/verdicts.lock:2:1: there is a merge conflict")


@pytest.mark.parametrize(
    "text", ["path: ../coco\nnames: {0: person}", "- a\n- b", "title: x\nbad: [", "a: 1\n---\nb: 2"]
)
def test_somebody_elses_yaml_under_datasets_is_left_alone(bench, text):
    bench.claim(**SOUND)
    bench.write("datasets/theirs.yaml", text)
    assert bench.one().verdict == "supported"
    bench.write("datasets/ours.yaml", "title: t\ncredit: c\nlicense: MIT")
    assert {problem.partition(":")[0] for problem in bench.problems()} == {"datasets/ours.yaml"}


def test_too_many_trials_are_refused_before_any_is_planned(bench):
    bench.claim(for_each={"shift": [*range(1000)]}, seeds=100_000, holds_if="x > 0")
    (problem,) = bench.problems()
    assert "100,000,000 trials; the limit is 1,000,000" in problem
