"""`accept`: writing the last run's verdicts into the locks."""

from collections.abc import Sequence
from pathlib import Path

from claimtest.api.run import Run
from claimtest.errors import ClaimtestError
from claimtest.files import STATE, locked, write_atomic
from claimtest.results import ClaimResult, load_results
from claimtest.workspace.locks import dump_lock, lock_path, locked_from, read_lock


def accept(
    patterns: Sequence[str] = (), *, workspace: str | Path = ".", profile: str | None = None
) -> list[ClaimResult]:
    """Write the verdicts that the last run gave into the locks, all or none, and return their claims.

    A claim that was not run keeps what was accepted before. Without patterns, claims that are gone are dropped.
    """
    run = Run(workspace)
    loaded = run.workspace
    results = load_results(loaded.root)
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
    matched = loaded.select(patterns, results.profile)
    judged = {claim.id: claim for claim in results.claims}
    accepted, refusals = [], []
    for key in sorted(matched):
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
    with locked(loaded.root / STATE / "locks" / "accept"):
        for paper in dict.fromkeys(claim.paper for claim in accepted):
            own = [claim for claim in accepted if claim.paper == paper]
            folder = Path(claims[own[0].id].path).parent.name
            lock = read_lock(loaded.root, folder)
            for claim in own:
                by_profile = lock.setdefault(claim.id.partition("/")[2], {})
                by_profile[results.profile] = locked_from(claim, results.profile)
            for name, entries in lock.items() if not patterns else ():
                for other in entries.keys() & loaded.claims.keys():
                    still_there = loaded.claims[other].get(f"{paper}/{name}")
                    if still_there is None or other not in still_there.file.only:
                        del entries[other]
            write_atomic(loaded.root / lock_path(folder), dump_lock(lock))
    return accepted
