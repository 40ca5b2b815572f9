"""A workspace with a lock and results in format 2, its evidence, and the audit's files."""

import pytest
from ruamel.yaml import YAML

import claimtest
from claimtest import api
from claimtest.cli import run

VERDICTS = {"p/audit-average-596824fc": "refuted", "p/cell": "supported", "p/gain": "refuted"}


@pytest.fixture
def stored_name():
    return "format-2"


def test_the_stored_results_render_without_a_run(stored):
    page = api.export("p", workspace=stored)
    for words in ("Ours gains at the last step", "Ours has the best mean", "88.667"):
        assert words in page


def test_a_run_agrees_with_the_lock_and_accepting_it_keeps_the_replaced_verdict(stored):
    results = claimtest.verify(workspace=stored, jobs=1)
    assert {claim.id: claim.verdict for claim in results.claims} == VERDICTS
    assert results.failures(strict=True) == []
    claimtest.accept(workspace=stored)
    lock = YAML(typ="safe").load(stored / "claims/p/verdicts.lock")
    assert [old["verdict"] for old in lock["claims"]["gain"]["quick"]["replaced"]] == ["supported"]


def test_a_claim_that_is_not_run_shows_its_stored_evidence(stored):
    (stored / "reports/results.json").unlink()
    claimtest.verify(["p/cell"], workspace=stored, jobs=1)
    assert "88.667" in api.export("p", workspace=stored)


def test_the_audit_knows_the_finding_that_was_accepted_and_written(stored):
    assert run(["audit", "paper.tex", "--strict"]) == 1
    assert run(["audit", "paper.tex", "--strict", "--accepted", "accepted.yaml"]) == 0
    (stored / "claims/p/audit-average-596824fc.yaml").unlink()
    assert run(["audit", "paper.tex", "--paper", "p"]) == 0
    assert not list(stored.glob("claims/p/audit-*"))
