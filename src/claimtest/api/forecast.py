"""`verify --dry-run`: what would run, and what it would cost."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from claimtest.api.session import Session


class Forecast(NamedTuple):
    """What a claim would run. A trial that claims share is counted for the first. `may_grow` is for seed ranges."""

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
) -> list[Forecast]:
    """The trials that `verify` would run, and their likely cost on one worker. Runs and reports nothing."""
    session = Session(
        workspace, patterns, profile=profile, use_cache=use_cache, seed_offset=seed_offset, device=device
    )
    session.judge_from_cache(session.selected.values())
    forecasts, counted = [], set[str]()
    for key, study in session.selected.items():
        inquiries = [] if study.skipped else study.inquiries
        tasks = {task.key: task for i in inquiries for _, task in i.each() if task.key not in counted}
        missing = [task for task in tasks.values() if not session.ledger.peek(task)]
        counted |= tasks.keys()
        seconds = session.history.total((task.subject, 1) for task in missing)
        may_grow = any(i.missing and i.setup.seeds and len(i.seeds) < i.most_seeds for i in inquiries)
        skipped = study.skipped[1] if study.skipped else ""
        forecasts.append(Forecast(key, len(missing), len(tasks) - len(missing), seconds, may_grow, skipped))
    return forecasts
