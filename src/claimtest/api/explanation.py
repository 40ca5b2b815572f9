"""`explain` and `replay`: why a claim has its verdict, why it would run again, and one trial up close."""

import os
import shlex
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from claimtest.api.session import Session
from claimtest.api.study import Study
from claimtest.errors import InputError, UsageError, choose
from claimtest.plan.task import Task
from claimtest.results import ClaimResult, load_results
from claimtest.rules import Num
from claimtest.run.records import Record
from claimtest.sources import Libraries


class Explanation(NamedTuple):
    """`result` is from the cache if `current`, or else from the last run. `reruns` counts trials by cause."""

    id: str
    result: ClaimResult | None
    current: bool
    reruns: dict[str, int]
    replay: str


def explain(
    pattern: str,
    *,
    workspace: str | Path = ".",
    profile: str = "quick",
    seed_offset: int = 0,
    device: str = "cpu",
) -> list[Explanation]:
    """One for each claim that matches. Runs nothing."""
    session = Session(workspace, [pattern], profile=profile, seed_offset=seed_offset, device=device)
    session.judge_from_cache(session.selected.values())
    last: dict[str, ClaimResult] = {}
    with suppress(InputError):
        results = load_results(session.project.root)
        if (results.profile, results.seed_offset) == (profile, seed_offset):
            last = {claim.id: claim for claim in results.claims}
    explanations = []
    for key, study in session.selected.items():
        if key in session.matched:
            missing = {k: task for inquiry in study.inquiries for k, task in inquiry.missing.items()}
            reruns = Counter(_why_missing(session, task) for task in missing.values())
            result = study.result or last.get(key)
            explanations.append(
                Explanation(key, result, bool(study.result), reruns, _replay_command(session, study))
            )
    return explanations


def _why_missing(session: Session, task: Task) -> str:
    store = session.run.store()
    if entry := store.peek("trials", task.key):
        changed = [name.split(":")[-1] for name in store.changed(entry[0])]
        return f"changed: {', '.join(changed)}" if changed else "its figures were not drawn before"
    if os.path.exists(store.path("trials", task.key)):
        return "its cache entry is damaged"
    if changes := session.history.changes(task.subject):
        return f"changed: {', '.join(changes)}"
    return (
        "these arguments have not run before"
        if changes is None
        else "a seed that is new, failed or was pruned"
    )


def _replay_command(session: Session, study: Study) -> str:
    if not study.main or not study.main.tasks:
        return ""
    cell, task = next(study.main.each())
    words = ["--arm", cell.arm] * bool(cell.arm) + ["--seed", str(task.seed)]
    words += ["--at", str(Num(study.main.setup.sweep[0]))] if study.main.setup.sweep else []
    return f"{session.assembler.command('replay', study.claim)} {shlex.join(words)} --pdb"


def replay(
    claim: str,
    *,
    workspace: str | Path = ".",
    profile: str = "quick",
    device: str = "cpu",
    arm: str | None = None,
    seed: int = 0,
    at: float | None = None,
    control: bool = False,
    call: Callable[..., Any] | None = None,
) -> Record:
    """Run one trial in this process. Its exceptions pass through, and `call` may wrap the call to the check."""
    from claimtest.run.execution import execute

    session = Session(workspace, [claim], profile=profile, seed_offset=seed, device=device)
    key, *others = sorted(session.matched)
    if others:
        raise UsageError(f"`{claim}` matches several claims; name one, such as `{key}`")
    study = session.studies[key]
    inquiry = study.control if control else study.main
    if inquiry is None or not inquiry.tasks:
        cause = (
            study.skipped[1] if study.skipped else "It has no control." if study.main and not inquiry else ""
        )
        raise UsageError(f"`{key}` has no such trial to replay. {cause}".strip())
    arms, sweep = list(dict.fromkeys(cell.arm for cell in inquiry.tasks)), inquiry.setup.sweep
    if arm not in (None, *arms):
        raise UsageError(f"unknown arm `{arm}`{choose(str(arm), filter(None, arms))}")
    if at not in (None, *sweep):
        raise UsageError(
            f"`--at` takes a swept value{choose('', [str(Num(v)) for v in sweep]) or '; there is none'}"
        )
    wanted = (arm or arms[0], 0 if at is None else sweep.index(at))
    task = next(task for cell, task in inquiry.each() if cell == wanted)
    root = session.project.root
    # Cached functions run afresh, so that a debugger can step into them and nothing it alters is kept.
    return execute(task._replace(draws=True), root, None, Libraries(root), *([call] if call else []))
