"""`verify`: run, judge and report."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Protocol

from claimtest.api.ledger import Ledger
from claimtest.api.publication import provenance, publish
from claimtest.api.recall import Findings, Memory
from claimtest.api.schedule import Progress, Schedule
from claimtest.api.session import Session
from claimtest.api.study import Study
from claimtest.errors import Problem, StorageError, UsageError
from claimtest.files import STATE, write_atomic
from claimtest.observing import observing
from claimtest.plan.task import Subject, Task
from claimtest.results.model import ClaimResult, Credit, Results, TrialCount
from claimtest.run.pool import LocalPool, Pool, usable_cores
from claimtest.run.records import Failure, Record
from claimtest.run.store import Store
from claimtest.sources import Code
from claimtest.spec import find_root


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
    told, root = observer or _Unobserved(), find_root(Path(workspace))
    patterns = [patterns] if isinstance(patterns, str) else list(patterns)
    # A device or a scheduler must be tried on every run.
    repeatable = use_cache and device == "cpu" and not scheduler
    memory = Memory(root, patterns, profile, seed_offset) if repeatable else None
    if memory and (findings := memory.recall()):
        _retell(findings, told)
        findings.results.provenance = provenance(root, device)
        publish(root, findings.results, findings.pictures, strict=strict)
        return findings.results
    with observing() as observations:
        session = Session(
            root, patterns, profile=profile, use_cache=use_cache, seed_offset=seed_offset, device=device
        )
        findings = _judge(session, told, jobs, scheduler)
        trials = session.ledger.checksums() if memory else None
    publish(root, findings.results, findings.pictures, strict=strict)
    if memory and trials is not None:
        memory.keep(findings, observations, trials, used=len(session.ledger.used))
    return findings.results


def _retell(findings: Findings, told: Observer) -> None:
    for warning in findings.warnings:
        told.warning(warning)
    claims = {claim.id: claim for claim in findings.results.claims}
    for key in findings.order:
        told.verdict(claims[key])


def _judge(session: Session, told: Observer, jobs: int | None, scheduler: str | None) -> Findings:
    root, planner, order = session.project.root, session.assembler.planner, list[str]()
    device, warnings = planner.device, session.project.workspace.warnings
    for warning in warnings:
        told.warning(warning)

    def open_pool(exclusive: bool) -> Pool:
        if scheduler and not exclusive:
            from claimtest.run.cluster import ClusterPool

            return ClusterPool(session.run, scheduler)
        return LocalPool(session.run, 1 if exclusive else jobs or usable_cores())

    def conclude(study: Study) -> ClaimResult:
        told.verdict(result := session.assembler.claim_result(study, selected=True))
        order.append(result.id)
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
        profile=session.assembler.profile,
        trials=trials,
        seed_offset=planner.seed_offset,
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
    return Findings(results, session.assembler.pictures, warnings, order)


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
