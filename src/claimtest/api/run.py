"""What every command that judges claims starts with: the workspace, its planned trials and the cache."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from claimtest.engine.claims import ClaimRun
from claimtest.engine.history import History
from claimtest.engine.outcomes import TrialOutcomes
from claimtest.engine.planner import Planner
from claimtest.engine.pool import LocalPool, usable_cores
from claimtest.engine.reading import read_reported
from claimtest.engine.store import CacheAccess
from claimtest.errors import InputError, StorageError
from claimtest.files import STATE, write_atomic
from claimtest.results.claims import ResultBuilder
from claimtest.workspace import Workspace, find_root, load_workspace


class Run:
    """Loads the workspace at or above `folder` and reads its result files.

    Raises `InputError` for a fault that touches the chosen claims, unless `keep_going`. Faults elsewhere are warnings.
    `while_reading` is called while this process would otherwise wait for workers to read result files.
    """

    def __init__(
        self,
        folder: str | Path,
        patterns: Sequence[str] = (),
        *,
        profile: str = "quick",
        jobs: int | None = None,
        use_cache: bool = True,
        seed_offset: int = 0,
        device: str = "cpu",
        keep_going: bool = False,
        while_reading: Callable[[], None] = lambda: None,
    ) -> None:
        self.workspace = workspace = load_workspace(find_root(Path(folder)))
        self.root, self.profile, self.jobs = workspace.root, profile, jobs or usable_cores()
        self.planner = Planner(workspace.sources, device=device, seed_offset=seed_offset)
        self.cache = CacheAccess(self.root, os.urandom(8).hex(), use_cache)
        with suppress(StorageError):
            if not (self.root / STATE / ".gitignore").exists():
                write_atomic(self.root / STATE / ".gitignore", "*\n")
        self.outcomes = TrialOutcomes(self.cache.store())
        everything = [claim for claims in workspace.claims.values() for claim in claims.values()]
        read_reported(
            everything, self.planner, self.outcomes, lambda: LocalPool(self.cache, self.jobs), while_reading
        )

        claims = workspace.in_profile(profile)
        self.patterns = [patterns] if isinstance(patterns, str) else list(patterns)
        self.matched = workspace.select(self.patterns, profile)
        needed = set(self.matched)
        # Each claim comes after those that it requires.
        for key, claim in reversed(claims.items()):
            needed |= set(claim.requires) if key in needed else set()
        self.problems = workspace.problems_of([claims[key] for key in needed] if patterns else None)
        if self.problems and not keep_going:
            raise InputError(*self.problems)
        self.warnings = workspace.warnings + [
            p for p in workspace.problems_of() if patterns and p not in self.problems
        ]
        self.claims = {key: ClaimRun(claim, self.planner, profile) for key, claim in claims.items()}
        self.selected = {key: claim for key, claim in self.claims.items() if key in needed}
        self.outcomes.note_needs(self.claims.values())
        self.history = History(self.root)
        self.builder = ResultBuilder(workspace, self.planner, profile)

    def judge_from_cache(self, claims: Iterable[ClaimRun]) -> None:
        """Judge these claims without running a trial. One that lacks trials is left without a result."""
        for claim_run in claims:
            required = [self.claims[key].result for key in claim_run.claim.requires]
            claim_run.skip_unless_supported(self.claims)
            for experiment in claim_run.experiments:
                if not claim_run.finished:
                    experiment.advance(self.outcomes.peek)
            if claim_run.finished and (claim_run.skipped or all(required)):
                selected = claim_run.claim.id in self.selected
                claim_run.result = self.builder.claim_result(claim_run, selected=selected)


def lint(workspace: str | Path = ".") -> Workspace:
    """Validate every file, and run none of the user's code. Raises `InputError` for faults.

    Lesser findings are in the result's `warnings`, `unclaimed` and `unguarded`.
    """
    return Run(workspace).workspace
