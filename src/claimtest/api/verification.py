"""`verify`: run, judge and report."""

from collections.abc import Callable, Sequence
from importlib import import_module
from pathlib import Path
from typing import Protocol

from claimtest.api.publication import publish
from claimtest.api.run import Run
from claimtest.engine.claims import ClaimRun
from claimtest.engine.outcomes import TrialOutcomes
from claimtest.engine.planned import PlannedArm, PlannedTrial
from claimtest.engine.pool import LocalPool, Pool, run_all
from claimtest.engine.progress import Progress
from claimtest.engine.records import Failure
from claimtest.engine.scheduler import Scheduler
from claimtest.engine.store import Store
from claimtest.errors import Problem, UsageError, choose
from claimtest.model.results import ClaimResult, Credit, Results, TrialCount
from claimtest.model.verdicts import Verdict
from claimtest.results.experiments import without_paths
from claimtest.results.papers import paper_results
from claimtest.results.provenance import provenance

_REQUIRABLE: tuple[Verdict, ...] = ("supported", "refuted", "inconclusive", "skipped")


class Observer(Protocol):
    """Follows a run as it goes. `tick` is called often, with a function that works out the progress."""

    def warning(self, problem: Problem) -> None: ...

    def verdict(self, claim: ClaimResult) -> None: ...

    def tick(self, progress: Callable[[], Progress]) -> None: ...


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
    require: Sequence[str] = (),
    keep_going: bool = False,
    observer: Observer | None = None,
) -> Results:
    """Judge the claims that match, and write the reports. `Results.failures` says whether CI should fail.

    Raises `InputError` before anything runs. Ctrl-C returns what finished, marked `interrupted`.
    `strict` makes junit.xml fail where `failures(strict=True)` does.
    `require` lists the verdicts that the matching claims may have; any other is a failure.
    With `keep_going`, bad input raises nothing: it is listed in `Results.problems`, and its claims are `error`.
    """
    if jobs is not None and jobs < 1:
        raise UsageError("the number of jobs must be 1 or more")
    run = Run(
        workspace,
        patterns,
        profile=profile,
        jobs=jobs,
        use_cache=use_cache,
        seed_offset=seed_offset,
        device=device,
        keep_going=keep_going,
        while_reading=_load_ahead,
    )
    required = _required(run, require)
    interrupted = not _run_trials(run, observer, scheduler)
    trials = TrialCount(run=len(run.outcomes.ran), cached=len(run.outcomes.used - run.outcomes.ran))
    claims = _all_results(run)
    for claim in claims:
        claim.required = required.get(claim.id, [])
    inputs = {name for claim in claims for name in claim.inputs}
    results = Results(
        profile=profile,
        trials=trials,
        seed_offset=seed_offset,
        interrupted=interrupted,
        strict=strict,
        problems=[without_paths(str(problem), run.root) for problem in run.problems],
        provenance=provenance(run.root, device),
        datasets=[
            Credit(name=name, title=declared.title, credit=declared.credit, licence=declared.licence)
            for name, declared in run.workspace.datasets.items()
            if f"data:{name}" in inputs
        ],
        papers=paper_results(run.workspace.papers, claims),
        claims=claims,
        removed=[*map(run.builder.removed_result, run.workspace.removed(run.patterns, profile))],
    )
    publish(run.root, results, run.builder.pictures)
    return results


def _load_ahead() -> None:
    """Load the slowest parts of judging and reporting, which new numbers will need."""
    from claimtest.report.pages import compile_templates

    import_module("scipy.special")
    import_module("filelock")
    compile_templates()


def _required(run: Run, require: Sequence[str]) -> dict[str, list[Verdict]]:
    """The verdicts that each claim may have. Claims outside the profile, and mere prerequisites, may have any."""
    words = [require] if isinstance(require, str) else require
    names = [name.strip() for word in words for name in word.split(",")]
    for name in names:
        if name not in _REQUIRABLE:
            raise UsageError(f"the verdict `{name}` cannot be required{choose(name, _REQUIRABLE)}")
    chosen = [key for key in run.matched if run.profile in run.claims[key].claim.file.only]
    if names and not chosen:
        raise UsageError(f"no chosen claim is in the profile `{run.profile}`, so no verdict can be required")
    return {key: [verdict for verdict in _REQUIRABLE if verdict in names] for key in chosen}


def _run_trials(run: Run, observer: Observer | None, scheduler: str | None) -> bool:
    """Give each selected claim its result. Returns False if Ctrl-C cut that short."""
    if observer:
        for warning in run.warnings:
            observer.warning(warning)

    def open_pool(exclusive: bool) -> Pool:
        # A cluster's CPUs may differ from each other, so timings stay here unless they need its device.
        if scheduler and (not exclusive or run.planner.device != "cpu"):
            from claimtest.engine.cluster import ClusterPool

            return ClusterPool(run.cache, scheduler)
        return LocalPool(run.cache, 1 if exclusive else run.jobs)

    def conclude(claim: ClaimRun) -> ClaimResult:
        result = run.builder.claim_result(claim, selected=True)
        if observer:
            observer.verdict(result)
        return result

    if run.planner.device != "cpu":
        _require_device(open_pool(False), run.planner.device)
    elif scheduler:
        open_pool(False).close()
    try:
        Scheduler(run.selected, run.outcomes, run.history, open_pool, conclude).run(
            observer.tick if observer else None
        )
    except KeyboardInterrupt:
        return False
    finally:
        run.history.save()
    return True


def _all_results(run: Run) -> list[ClaimResult]:
    """A claim that was not selected, or not reached, is judged from the cache or else shown as skipped."""
    others = [claim for key, claim in run.claims.items() if key not in run.selected]
    if others and not run.cache.use_cache:
        run.outcomes = TrialOutcomes(Store(run.root))
        run.outcomes.note_needs(others)
    run.judge_from_cache(others)
    results = []
    for key, claim in run.claims.items():
        selected = key in run.selected
        if claim.result is None and not claim.skipped:
            left_out = "The pattern left it out, and its trials are not in the cache."
            claim.skipped = (
                ("interruption", "The run was interrupted.") if selected else ("pattern", left_out)
            )
        results.append(claim.result or run.builder.claim_result(claim, selected=selected))
    return sorted(results, key=lambda result: (result.paper, result.group))


def _require_device(pool: Pool, device: str) -> None:
    test = PlannedArm("", "", "claimtest.engine.worker.device:DeviceTest", {}, {}, device=device)
    if isinstance(outcome := run_all(pool, [PlannedTrial("", test, 0)])[""], Failure):
        raise UsageError(
            f"the device `{device}` cannot be used: {outcome.cause.removeprefix('the check raised ')}"
        )
