"""The outcomes of trials known so far, from this run or from the cache."""

from collections import defaultdict
from collections.abc import Iterable

from claimtest.engine.claims import ClaimRun
from claimtest.engine.planned import PlannedTrial
from claimtest.engine.records import Failure, Record, read_record
from claimtest.engine.store import Store
from claimtest.errors import StorageError


class TrialOutcomes:
    def __init__(self, store: Store) -> None:
        self._store = store
        # None for a trial that is neither cached nor finished.
        self._known: dict[str, Record | Failure | None] = {}
        # The keys of the trials that ran in this run, and of those that its verdicts rest on.
        self.ran: set[str] = set()
        self.used: set[str] = set()
        self._drawn: set[str] = set()
        self._timeouts: dict[str, float] = defaultdict(float)

    def note_needs(self, claims: Iterable[ClaimRun]) -> None:
        """Note which trials must draw their figures, and the longest timeout of each."""
        for claim in claims:
            for experiment in claim.experiments:
                if experiment in (claim.main, claim.control):
                    self._drawn |= {trial.key for trial in experiment.illustrated().values()}
                for arm in experiment.arms.values():
                    self._timeouts[arm.name] = max(self._timeouts[arm.name], arm.timeout)

    def for_all_claims(self, trial: PlannedTrial) -> PlannedTrial:
        """The trial as it must run to serve every claim that needs it."""
        arm = trial.arm._replace(timeout=self._timeouts[trial.arm.name])
        return trial._replace(arm=arm, draws=trial.key in self._drawn)

    def add(self, key: str, outcome: Record | Failure) -> None:
        """Take the outcome of a trial that has just run."""
        if isinstance(outcome, Failure) and outcome.kind == "storage":
            raise StorageError(outcome.cause)
        self._known[key] = outcome
        self.ran.add(key)

    def peek(self, trial: PlannedTrial) -> Record | Failure | None:
        if trial.key not in self._known:
            self._known[trial.key] = read_record(self._store, trial.key, drawn=trial.key in self._drawn)
        return self._known[trial.key]

    def lookup(self, trial: PlannedTrial) -> Record | Failure | None:
        """Like `peek`, for a trial that a verdict will rest on."""
        if outcome := self.peek(trial):
            self.used.add(trial.key)
        return outcome
