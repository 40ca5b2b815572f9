import pytest

import claimtest
from claimtest.workspace.locks import read_lock

BASE = {"seeds": 4, "holds_if": "x > 0", "check": "own:f"}


def measure(bench, shift):
    bench.check("own", f"def f(trial): return {{'x': {shift} + trial.rng.normal()}}")


def accept(bench, *patterns):
    return claimtest.accept(patterns, workspace=bench.root)


@pytest.fixture
def locked(bench):
    measure(bench, 50)
    bench.claim(**BASE)
    bench.verify()
    accept(bench)
    return bench


@pytest.mark.parametrize(
    ("shift", "keys", "plain", "strict", "amended"),
    [
        (60, {"title": "Reworded", "holds_if": "0<x"}, 0, 0, False),
        (-50, {}, 1, 1, False),
        (0, {}, 0, 1, False),
        (50, {"holds_if": "x > 1"}, 0, 1, True),
        (50, {"seeds": 3}, 0, 1, True),
        (50, {"holds_if": "x > 99"}, 1, 1, True),
    ],
)
def test_exit_codes_against_the_lock(locked, command, shift, keys, plain, strict, amended):
    measure(locked, shift)
    locked.claim(**BASE | keys)
    assert [command("verify")[0], command("verify", "--strict")[0]] == [plain, strict]
    assert locked.results()["claims"][0]["amended"] == amended
    assert command("accept")[0] == command("verify", "--strict")[0] == 0


def test_a_new_claim_fails_only_when_strict(locked):
    locked.claim("new", **BASE | {"holds_if": "x < 0"})
    results = locked.verify()
    assert (results.failures(), [claim.id for claim, _ in results.failures(strict=True)]) == ([], ["p/new"])


def test_a_claim_outside_the_profile_shows_its_recorded_result(locked):
    locked.write("claims/p/paper.yaml", "concerns: {a: {text: A}}")
    locked.claim("wide", **BASE, only=["full"], concerns=["a"])
    locked.verify(profile="full")
    accept(locked)
    assert {name: set(own) for name, own in read_lock(locked.root, "p").items()} == {
        "c": {"quick", "full"},
        "wide": {"full"},
    }
    results = locked.verify()
    wide, concern = results.claims[1], results.papers[0].concerns[0]
    assert (wide.verdict, wide.recorded.verdict, wide.recorded.code_changed) == (
        "skipped",
        "supported",
        False,
    )
    assert (concern.outcome, concern.uses_recorded, results.failures(strict=True)) == ("answered", True, [])
    measure(locked, 60)
    results = locked.verify()
    assert (results.claims[1].recorded.code_changed, results.papers[0].concerns[0].outcome) == (True, "open")
    accept(locked)
    assert "wide" in read_lock(locked.root, "p")


@pytest.mark.parametrize("fault", ["error", "invalid", "offset", "edited"])
def test_accept_refuses_and_writes_nothing(locked, fault):
    before = (lock := locked.root / "claims/p/verdicts.lock").read_text()
    locked.claim("sound", **BASE)
    if fault == "error":
        locked.claim("bad", **BASE | {"holds_if": "y > 0"})
    if fault == "invalid":
        locked.claim("bad", seeds=4, holds_if="x > 0", control={"with": {"shift": 50}, "verdict": "refuted"})
    locked.verify(seed_offset=int(fault == "offset"))
    if fault == "edited":
        measure(locked, -50)
    with pytest.raises(claimtest.ClaimtestError, match={"edited": "has changed"}.get(fault, fault)):
        accept(locked)
    assert lock.read_text() == before
    if fault in ("error", "invalid"):
        assert [claim.id for claim in accept(locked, "sound")] == ["p/sound"]


def test_a_deleted_claim_leaves_the_lock_unless_a_pattern_is_given(locked):
    (locked.root / "claims/p/c.yaml").rename(locked.root / 'claims/p/é "d": #1.yaml')
    locked.verify()
    accept(locked, "p")
    assert set(read_lock(locked.root, "p")) == {"c", 'é "d": #1'}
    accept(locked)
    assert set(read_lock(locked.root, "p")) == {'é "d": #1'}


def test_a_damaged_lock_stops_the_run_before_any_trial(locked, command):
    lock = locked.root / "claims/p/verdicts.lock"
    lock.write_text(lock.read_text().replace("supported", "suported"))
    assert command("verify") == (
        2,
        "claims/p/verdicts.lock:6:7: `verdict` cannot be `suported`; did you mean `supported`?\n",
    )
