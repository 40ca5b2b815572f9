from dataclasses import replace

import claimtest
from claimtest import formats
from claimtest.model.keys import ClaimFile


class LaterClaimFile(ClaimFile):
    added_later: int = 0


def test_a_new_key_enters_a_fingerprint_only_when_it_is_set(bench):
    bench.claim(seeds=3, holds_if="x > 0")
    claim = claimtest.lint(bench.root).claims["quick"]["p/c"]
    keys = {"title": "c", "check": "noisy:measure", "seeds": 3, "holds_if": "x > 0"}
    unset, one, two = (
        replace(claim, file=LaterClaimFile.model_validate(keys | added)).fingerprint
        for added in ({}, {"added_later": 1}, {"added_later": 2})
    )
    assert unset == claim.fingerprint
    assert len({unset, one, two}) == 3


def test_each_format_has_a_version_of_its_own(bench, monkeypatch):
    monkeypatch.setattr(formats, "CLAIM", 7)
    bench.claim("new", format=7, holds_if="x > 0")
    bench.claim("old", format=1, holds_if="x > 0")
    bench.write("claims/p/paper.yaml", "format: 7")
    (problem,) = bench.problems()
    assert problem.startswith("claims/p/paper.yaml:1:1: is in format 7")
