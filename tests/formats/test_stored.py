"""Each folder here is a workspace as a release stored it. They are never edited: a new format gets a new one."""

import json
import shutil
from pathlib import Path

import pytest

from claimtest import api
from claimtest.results import dump_results, load_results


@pytest.fixture(params=sorted(Path(__file__).parent.glob("[0-9]*")), ids=lambda folder: folder.name)
def stored(request, tmp_path):
    root = shutil.copytree(request.param, tmp_path / "stored")
    (root / "reports").mkdir()
    shutil.move(root / "results.json", root / "reports")
    return root


def contains(now, before):
    if isinstance(before, dict):
        return all(
            key in now and contains(now[key], value) for key, value in before.items() if key != "format"
        )
    if isinstance(before, list):
        return len(now) == len(before) and all(map(contains, now, before))
    return now == before


def test_stored_results_open_whole_and_render(stored):
    assert contains(
        json.loads(dump_results(load_results(stored))),
        json.loads((stored / "reports/results.json").read_text()),
    )
    assert "The gain is real." in api.report(stored).read_text()


@pytest.mark.parametrize(("profile", "script"), [("quick", "skipped"), ("full", "refuted")])
def test_stored_claims_still_match_their_lock(stored, profile, script):
    results = api.verify(workspace=stored, profile=profile, jobs=1)
    assert [claim.verdict for claim in results.claims] == ["supported", script, "supported"]
    assert results.failures(strict=True) == []
    assert not any(entry.code_changed for claim in results.claims for entry in claim.locked)
