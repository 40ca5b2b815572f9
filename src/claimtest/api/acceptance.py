"""`accept`: writing the last run's verdicts into the locks."""

from collections.abc import Sequence
from pathlib import Path

from claimtest.api.run import Run, lint
from claimtest.errors import ClaimtestError, InputError
from claimtest.files import STATE, locked, write_atomic
from claimtest.results import ClaimResult, load_results
from claimtest.workspace import find_root, normal_name
from claimtest.workspace.locks import dump_lock, lock_path, locked_from, read_lock


def accept(
    patterns: Sequence[str] = (), *, workspace: str | Path = ".", profile: str | None = None
) -> list[ClaimResult]:
    """Write the verdicts that the last run gave into the locks, all or none, and return their claims.

    A claim that was not run keeps what was accepted before. Without patterns, claims that are gone are dropped.
    """
    try:
        results = load_results(find_root(Path(workspace)))
    except InputError:
        # Bad input may be why there are no results, and is then the more useful message.
        lint(workspace)
        raise
    run = Run(workspace, patterns, profile=results.profile)
    loaded = run.workspace
    if profile not in (None, results.profile):
        loaded.in_profile(str(profile))  # refuses a profile that does not exist
        raise ClaimtestError(
            f"the last run was of `{results.profile}`; run `claimtest verify --profile {profile}` first"
        )
    if results.seed_offset:
        raise ClaimtestError(
            "the last run had a seed offset, and only the default seeds are accepted; run without it"
        )
    claims, planner = loaded.in_profile(results.profile), run.planner
    judged = {claim.id: claim for claim in results.claims}
    accepted, refusals = [], []
    for key in sorted(loaded.select(run.patterns, results.profile)):
        claim, now = judged.get(key), claims[key]
        if claim and not claim.selected and not patterns:
            continue
        if claim is None or claim.skipped_for in ("pattern", "interruption"):
            if results.profile in now.file.only:
                refusals.append(f"{key} was not judged in the last run")
        elif claim.skipped_for in ("profile", "data"):
            continue
        elif claim.verdict in ("error", "invalid"):
            refusals.append(f"{key} is `{claim.verdict}`: {claim.reason}")
        elif (claim.fingerprint, claim.code) != (now.fingerprint, planner.code(now.setup)):
            refusals.append(f"{key} has changed since the last run")
        else:
            accepted.append(claim)
    if refusals:
        advice = "Nothing was accepted. Fix these and run `claimtest verify`, or name the claims to accept."
        raise ClaimtestError("\n".join([*refusals, advice]))
    gone = [(key, each) for each in loaded.claims for key in loaded.removed([], each) if not patterns]
    folders = {normal_name(path.name): path.name for path in (loaded.root / "claims").iterdir()}
    with locked(loaded.root / STATE / "locks" / "accept"):
        papers = {claim.paper for claim in accepted} | {key.partition("/")[0] for key, _ in gone}
        locks = {paper: read_lock(loaded.root, folders[paper]) for paper in sorted(papers)}
        for claim in accepted:
            entries = locks[claim.paper].setdefault(claim.id.partition("/")[2], {})
            entries[results.profile] = locked_from(claim, results.profile)
        for key, each in gone:
            paper, _, name = key.partition("/")
            locks[paper].get(name, {}).pop(each, None)
        for paper, lock in locks.items():
            write_atomic(loaded.root / lock_path(folders[paper]), dump_lock(lock))
    return accepted
