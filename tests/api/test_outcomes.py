"""What a run says is never firmer than its evidence, and says the same everywhere."""

import shutil
from xml.etree import ElementTree

import pytest

import claimtest


def junit(bench):
    return ElementTree.parse(bench.root / "reports/junit.xml").getroot()


@pytest.fixture
def two_claims(bench):
    bench.write("claims/p/paper.yaml", "concerns: {doubt: {text: t}}")
    bench.claim("holds", concerns=["doubt"], seeds=3, holds_if="x > -99")
    bench.claim("fails", concerns=["doubt"], arguments={"shift": 1}, seeds=3, holds_if="x > 99")
    return bench


def test_a_claim_that_was_not_run_keeps_the_outcome_partial(two_claims):
    (concern,) = two_claims.verify("holds").papers[0].concerns
    assert (concern.outcome, concern.undecided) == ("partly answered", ["p/fails"])
    assert "Not decided: `fails`" in (two_claims.root / "reports/p/summary.md").read_text()
    assert "Not decided: <code>fails</code>" in (two_claims.root / "reports/p/index.html").read_text()


def test_a_claim_that_was_left_out_counts_by_its_lock_until_it_changes(two_claims):
    two_claims.verify()
    claimtest.accept(workspace=two_claims.root)
    shutil.rmtree(two_claims.root / ".claimtest")
    (concern,) = two_claims.verify("holds").papers[0].concerns
    assert (concern.outcome, concern.uses_recorded) == ("mixed", True)
    two_claims.claim("fails", concerns=["doubt"], arguments={"shift": 2}, seeds=3, holds_if="x > 99")
    assert two_claims.verify("holds").papers[0].concerns[0].outcome == "partly answered"


def test_notes_reach_the_terminal_junit_and_markdown(bench, command):
    bench.claim(arguments={"noise": 0}, seeds=3, holds_if="x > -1")
    output = command("verify")[1]
    for text in (
        output,
        junit(bench).findtext(".//system-out"),
        (bench.root / "reports/p/summary.md").read_text(),
    ):
        assert "Note: `x` is identical on all 3 seeds" in text


@pytest.mark.parametrize("patterns", [[], ["p"]])
def test_strict_fails_on_a_deleted_claim_until_that_is_accepted(two_claims, command, patterns):
    command("verify")
    command("accept")
    (two_claims.root / "claims/p/fails.yaml").unlink()
    status, output = command("verify", *patterns)
    assert status == 0 and "warning: p/fails" in output
    assert command("verify", "--strict", "holds")[0] == 0
    status, output = command("verify", "--strict", *patterns)
    assert status == 1 and "FAILED: p/fails" in output
    assert junit(two_claims).get("failures") == "1"
    command("accept")
    assert command("verify", "--strict")[0] == 0


def test_rendering_again_keeps_a_strict_runs_failures(two_claims, command):
    assert command("verify", "--strict")[0] == 1
    (two_claims.root / "reports/junit.xml").unlink()
    command("report")
    assert junit(two_claims).get("failures") == "2"
