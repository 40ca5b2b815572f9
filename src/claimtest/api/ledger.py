"""The outcomes of trials known so far, from this run or from the cache."""

from collections import defaultdict
from collections.abc import Iterable

from claimtest.api.study import Study
from claimtest.plan.task import Task
from claimtest.run.records import Failure, Record, read_record
from claimtest.run.store import Store


class Ledger:
    def __init__(self, store: Store, studies: Iterable[Study]) -> None:
        self.outcomes: dict[str, Record | Failure] = {}
        self.ran: set[str] = set()
        self.used: set[str] = set()
        self._store, self._drawn = store, set[str]()
        self._timeouts: dict[str, float] = defaultdict(float)
        for study in studies:
            for inquiry in study.inquiries:
                if inquiry in (study.main, study.control):
                    self._drawn |= {task.key for task in inquiry.illustrated().values()}
                for subject in inquiry.subjects.values():
                    self._timeouts[subject.name] = max(self._timeouts[subject.name], subject.timeout)

    def shared(self, task: Task) -> Task:
        """The trial as it must run to serve every claim that needs it."""
        subject = task.subject._replace(timeout=self._timeouts[task.subject.name])
        return task._replace(subject=subject, draws=task.key in self._drawn)

    def peek(self, task: Task) -> Record | Failure | None:
        if task.key not in self.outcomes and (record := self._read(task.key)):
            self.outcomes[task.key] = record
        return self.outcomes.get(task.key)

    def lookup(self, task: Task) -> Record | Failure | None:
        """Like `peek`, for a trial that a verdict will rest on."""
        if outcome := self.peek(task):
            self.used.add(task.key)
        return outcome

    def checksums(self) -> dict[str, str] | None:
        """Of each entry that was looked for; None if the cache would not serve a trial just as it ran."""
        return self._store.seen if all(self._read(key) == self.outcomes[key] for key in self.ran) else None

    def _read(self, key: str) -> Record | None:
        return read_record(self._store, key, drawn=key in self._drawn)
