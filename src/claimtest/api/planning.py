"""`verify --dry-run`: what would run, and what it would cost."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimtest.api.run import Run


class PlannedClaim(NamedTuple):
    """What a claim would run. A shared trial is counted for the first claim that needs it.

    `may_grow` is set if a range of seeds could call for more trials.
    """

    id: str
    to_run: int
    cached: int
    seconds: float | None
    may_grow: bool
    skipped: str


def dry_run(
    patterns: Sequence[str] = (),
    *,
    workspace: str | Path = ".",
    profile: str = "quick",
    use_cache: bool = True,
    seed_offset: int = 0,
    device: str = "cpu",
) -> list[PlannedClaim]:
    """The trials that `verify` would run, and their likely cost on one worker. Runs no check, and writes no report."""
    run = Run(
        workspace, patterns, profile=profile, use_cache=use_cache, seed_offset=seed_offset, device=device
    )
    run.judge_from_cache(run.selected.values())
    plans, counted = [], set[str]()
    for key, claim in run.selected.items():
        experiments = [] if claim.skipped else claim.experiments
        planned = (trial for experiment in experiments for _, trial in experiment.each_trial())
        trials = {trial.key: trial for trial in planned if trial.key not in counted}
        missing = [trial for trial in trials.values() if not run.outcomes.peek(trial)]
        counted |= trials.keys()
        seconds = run.history.total([trial.arm for trial in missing])
        may_grow = any(e.missing and e.setup.seeds and len(e.seeds) < e.most_seeds for e in experiments)
        skipped = claim.skipped[1] if claim.skipped else ""
        plans.append(PlannedClaim(key, len(missing), len(trials) - len(missing), seconds, may_grow, skipped))
    return plans
