"""Reading the files of reported numbers. Each is an ordinary cached trial, which runs before all others."""

from collections.abc import Callable, Iterable

from claimtest.engine.outcomes import TrialOutcomes
from claimtest.engine.planner import Planner
from claimtest.engine.pool import Pool, run_all
from claimtest.engine.records import Failure
from claimtest.errors import ClaimKeyError, InputError, Problem
from claimtest.model.claim import Claim
from claimtest.plugins import ReportedCheck


def read_reported(
    claims: Iterable[Claim],
    planner: Planner,
    outcomes: TrialOutcomes,
    open_pool: Callable[[], Pool],
    meanwhile: Callable[[], None],
) -> None:
    """Give each set-up of a `ReportedCheck` its numbers. A file's faults go to its claims' `problems`.

    `meanwhile` is called while workers read, and so not if every file is cached.
    """
    wanted = []
    setups = [(claim, setup) for claim in claims if not claim.problems for setup in claim.setups]
    for claim, setup in setups:
        if isinstance(check := setup.plugin, ReportedCheck):
            arguments = check.to_read(setup)
            wanted.append(
                (claim, setup, check, None if arguments is None else planner.reading(setup, arguments))
            )
    if missing := {trial.key: trial for *_, trial in wanted if trial and not outcomes.peek(trial)}:
        for key, finished in run_all(open_pool(), list(missing.values()), meanwhile).items():
            outcomes.add(key, finished)
    for claim, setup, check, trial in wanted:
        outcome = outcomes.lookup(trial) if trial else None
        if isinstance(outcome, Failure):
            claim.problems += outcome.problems or [
                Problem(claim.path, None, None, f"its file cannot be read: {outcome.cause}")
            ]
            continue
        try:
            # Profiles share a set-up where they do not differ.
            if not setup.reported:
                setup.adopt(check.numbers(setup, outcome.data if outcome else None))
        except ClaimKeyError as error:
            claim.problems.append(claim.locate(error.fault))
        except InputError as error:
            claim.problems += error.problems
