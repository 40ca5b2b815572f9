"""`verify`: run, judge and report; and its dry run."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import NamedTuple, Protocol

from claimtest.api.ledger import Ledger
from claimtest.api.publication import provenance, publish
from claimtest.api.schedule import Progress, Schedule
from claimtest.api.session import Session
from claimtest.api.study import Study
from claimtest.errors import Problem, StorageError, UsageError
from claimtest.files import STATE, write_atomic
from claimtest.plan.task import Subject, Task
from claimtest.results.model import ClaimResult, Credit, Results, TrialCount
from claimtest.run.pool import LocalPool, Pool, usable_cores
from claimtest.run.records import Failure, Record
from claimtest.run.store import Store
from claimtest.sources import Code


class Observer(Protocol):
    """Told of a run as it goes. `tick` comes often, with a function that works out the progress."""

    def warning(self, problem: Problem) -> None: ...

    def verdict(self, claim: ClaimResult) -> None: ...

    def tick(self, progress: Callable[[], Progress]) -> None: ...


class _Unobserved:
    def warning(self, _: object) -> None:
        pass

    verdict = tick = warning


def verify(
    patterns: Sequence[str] = (),
    *,
    workspace: str | Path = ".",
    profile: str = "quick",
    jobs: int | None = None,
    use_cache: bool = True,
    seed_offset: int = 0,
    device: str = "cpu",
    scheduler: str | None = None,
    strict: bool = False,
    observer: Observer | None = None,
) -> Results:
    """Judge the claims that match, and write the reports. `Results.failures` says whether CI should fail.

    Raises `InputError` before anything runs. Ctrl-C returns what finished, marked `interrupted`.
    `strict` makes junit.xml fail where `failures(strict=True)` does.
    """
    if jobs is not None and jobs < 1:
        raise UsageError("the number of jobs must be 1 or more")
    session = Session(
        workspace, patterns, profile=profile, use_cache=use_cache, seed_offset=seed_offset, device=device
    )
    told, root = observer or _Unobserved(), session.project.root
    for warning in session.project.workspace.warnings:
        told.warning(warning)

    def open_pool(exclusive: bool) -> Pool:
        if scheduler and not exclusive:
            from claimtest.run.cluster import ClusterPool

            return ClusterPool(session.run, scheduler)
        return LocalPool(session.run, 1 if exclusive else jobs or usable_cores())

    def conclude(study: Study) -> ClaimResult:
        told.verdict(result := session.assembler.claim_result(study, selected=True))
        return result

    if device != "cpu":
        _require_device(open_pool(False), device)
    elif scheduler:
        open_pool(False).close()
    if not (root / STATE / ".gitignore").exists():
        write_atomic(root / STATE / ".gitignore", "*\n")
    interrupted = False
    try:
        Schedule(session.selected, session.ledger, session.history, open_pool, conclude).run(told.tick)
    except KeyboardInterrupt:
        interrupted = True
    finally:
        session.history.save()
    with suppress(StorageError):
        session.project.workspace.sources.remember()
    trials = TrialCount(run=len(session.ledger.ran), cached=len(session.ledger.used - session.ledger.ran))
    claims = _all_results(session)
    used = {
        name.removeprefix("data:") for claim in claims for name in claim.inputs if name.startswith("data:")
    }
    results = Results(
        profile=profile,
        trials=trials,
        seed_offset=seed_offset,
        interrupted=interrupted,
        provenance=provenance(root, device),
        datasets=[
            Credit(name=name, title=declared.title, credit=declared.credit, licence=declared.licence)
            for name, declared in session.project.datasets.items()
            if name in used
        ],
        papers=session.assembler.papers(claims),
        claims=claims,
    )
    publish(root, results, session.assembler.pictures, strict=strict)
    return results


def _all_results(session: Session) -> list[ClaimResult]:
    """Claims that were not reached keep their place, from the cache or as skipped."""
    others = [study for key, study in session.studies.items() if key not in session.selected]
    if others and not session.run.use_cache:
        session.ledger = Ledger(Store(session.project.root), others)
    session.judge_from_cache(others)
    results = []
    for key, study in session.studies.items():
        selected = key in session.selected
        if study.result is None and not study.skipped:
            left_out = "The pattern left it out, and its trials are not in the cache."
            study.skipped = (
                ("interruption", "The run was interrupted.") if selected else ("pattern", left_out)
            )
        results.append(study.result or session.assembler.claim_result(study, selected=selected))
    return sorted(results, key=lambda claim: (claim.paper, claim.group))


def _require_device(pool: Pool, device: str) -> None:
    answer: SimpleQueue[Record | Failure] = SimpleQueue()
    probe = Subject("", "device", "", {}, Code({}, [], ""), {}, device, exclusive=False, timeout=600)
    try:
        pool.submit(Task("device", probe, 0), lambda _, outcome: answer.put(outcome))
        outcome = answer.get()
    finally:
        pool.close()
    if isinstance(outcome, Failure):
        raise UsageError(
            f"the device `{device}` cannot be used: {outcome.cause.removeprefix('the check raised ')}"
        )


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
