"""The stored workspace uses every key of the release, so that each is shown to be accepted."""

import json

import pytest
from ruamel.yaml import YAML

import claimtest
from claimtest import api


def missing_keys(now, before, path=""):
    """The keys of `before` that `now` has lost, at any depth."""
    if isinstance(before, dict):
        for key in before.keys() - {"libraries", "inputs"}:
            if key in (now or {}):
                yield from missing_keys(now[key], before[key], f"{path}.{key}")
            else:
                yield f"{path}.{key}"
    elif isinstance(before, list):
        for new, old in zip(now or [], before, strict=False):
            yield from missing_keys(new, old, path)


@pytest.mark.parametrize("profile", ["quick", "full"])
def test_a_run_agrees_with_the_lock(stored, profile):
    before = json.loads((stored / "reports/results.json").read_text())
    lock = YAML(typ="safe").load(stored / "claims/p/verdicts.lock")["claims"]
    accepted = {f"p/{name}": entry[profile] for name, entry in lock.items() if profile in entry}
    results = claimtest.verify(workspace=stored, profile=profile, jobs=1)
    assert results.failures(strict=True) == []
    judged = {claim.id: claim for claim in results.claims if claim.verdict != "skipped"}
    assert judged.keys() == accepted.keys()
    for key, claim in judged.items():
        entry = accepted[key]
        assert (claim.verdict, claim.fingerprint, claim.code) == (
            entry["verdict"],
            entry["fingerprint"],
            entry["code"],
        ), key
    if profile == before["profile"]:
        now = json.loads((stored / "reports/results.json").read_text())
        assert list(missing_keys(now, before)) == []
        assert [claim["id"] for claim in now["claims"]] == [claim["id"] for claim in before["claims"]]
        assert all(hasattr(results, key) for key in before)
        assert all(hasattr(results.claims[0], key) for key in before["claims"][0])


def test_the_stored_results_render_without_a_run(stored):
    before = json.loads((stored / "reports/results.json").read_text())
    assert "An invented paper" in api.report(stored).read_text()
    page = api.export("p", workspace=stored)
    assert [claim["title"] for claim in before["claims"] if claim["title"] not in page] == []


def test_accepting_the_stored_results_changes_nothing_in_the_lock(stored):
    lock = stored / "claims/p/verdicts.lock"
    before = YAML(typ="safe").load(lock)["claims"]
    assert len(claimtest.accept(["summary", "mean", "command", "identity"], workspace=stored)) == 5
    after = YAML(typ="safe").load(lock)["claims"]
    for name, profiles in before.items():
        for profile, entry in profiles.items():
            assert entry.items() <= after[name][profile].items(), name
