"""Takes studies to their verdicts: cheap ones first, each trial once, each claim after those it requires."""

import heapq
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Iterable
from itertools import count
from queue import Empty, SimpleQueue
from typing import NamedTuple

from claimtest.api.inquiry import Inquiry
from claimtest.api.ledger import Ledger
from claimtest.api.study import Study
from claimtest.errors import StorageError
from claimtest.plan.task import Subject, Task
from claimtest.results.model import ClaimResult
from claimtest.run.history import History
from claimtest.run.pool import Pool
from claimtest.run.records import Failure, Record

# For ordering only: a check that never ran is taken to be slower than a built-in on formulas.
_GUESSED_SECONDS = {"maths": 0.1, "python": 5.0, "command": 5.0}


class Progress(NamedTuple):
    """`seconds_left` is None until some trial has been timed."""

    done: int
    total: int
    seconds_left: float | None


class Schedule:
    """`open_pool` is told whether the trials are exclusive. `conclude` gives a finished study its result."""

    def __init__(
        self,
        studies: dict[str, Study],
        ledger: Ledger,
        history: History,
        open_pool: Callable[[bool], Pool],
        conclude: Callable[[Study], ClaimResult],
    ) -> None:
        self._studies, self._ledger, self._history = studies, ledger, history
        self._open_pool, self._conclude = open_pool, conclude
        self._pool: Pool | None = None
        self._exclusive = False
        self._unmet = {key: set(study.claim.requires) for key, study in studies.items()}
        self._dependents = defaultdict(list)
        for key, required in self._unmet.items():
            for other in required:
                self._dependents[other].append(key)
        self._ready = deque(key for key, required in self._unmet.items() if not required)
        self._queue: list[tuple[bool, float, int, Task]] = []
        self._order = count()
        self._waiting: dict[str, dict[Inquiry, Study]] = {}
        self._running: set[str] = set()
        self._done: SimpleQueue[tuple[Task, Record | Failure]] = SimpleQueue()
        # Trials that are likely still to run, with who expects them, counted by subject for the estimate.
        self._expected: dict[str, tuple[Subject, set[Study]]] = {}
        self._left: Counter[str] = Counter()
        self._subjects: dict[str, Subject] = {}

    def run(self, tick: Callable[[Callable[[], Progress]], None]) -> None:
        """`tick` is called often, with a function that works out the progress."""
        try:
            self._start_ready()
            for study in self._studies.values():
                if not study.result:
                    tasks = (task for inquiry in study.inquiries for _, task in inquiry.each())
                    self._expect(study, (task for task in tasks if not self._ledger.peek(task)))
            while self._fill():
                tick(self._progress)
                try:
                    task, outcome = self._done.get(timeout=0.5)
                except Empty:
                    continue
                self._receive(task, outcome)
                self._start_ready()
        finally:
            if self._pool:
                self._pool.close()

    def _start_ready(self) -> None:
        while self._ready:
            study = self._studies[self._ready.popleft()]
            study.hold_to([result for key in study.claim.requires if (result := self._studies[key].result)])
            self._advance(study, study.inquiries)

    def _advance(self, study: Study, inquiries: list[Inquiry]) -> None:
        for inquiry in inquiries:
            if not study.finished:
                inquiry.advance(self._ledger.lookup)
        if study.finished:
            return self._finish(study)
        tasks = {key: task for inquiry in study.inquiries for key, task in inquiry.missing.items()}
        cost = sum(
            self._history.seconds(t.subject) or _GUESSED_SECONDS[t.subject.kind] for t in tasks.values()
        )
        self._expect(study, tasks.values())
        for inquiry in inquiries:
            for task in inquiry.missing.values():
                self._waiting.setdefault(task.key, {})[inquiry] = study
                heapq.heappush(self._queue, (task.subject.exclusive, cost, next(self._order), task))
        return None

    def _finish(self, study: Study) -> None:
        study.result = self._conclude(study)
        for _, task in (
            (pair for inquiry in study.inquiries for pair in inquiry.each()) if self._expected else ()
        ):
            if task.key in self._expected:
                self._expected[task.key][1].discard(study)
                if not self._expected[task.key][1]:
                    self._unexpect(task.key)
        for key in self._dependents[study.claim.id]:
            self._unmet[key].remove(study.claim.id)
            if not self._unmet[key]:
                self._ready.append(key)

    def _fill(self) -> bool:
        """Keep the workers busy; False once nothing runs that anyone waits for."""
        while self._queue:
            task = self._queue[0][-1]
            if task.key not in self._running and self._is_awaited(task.key):
                if self._running and (self._exclusive or task.subject.exclusive):
                    break
                if self._pool is None or self._exclusive != task.subject.exclusive:
                    if self._pool:
                        self._pool.close()
                    self._pool, self._exclusive = None, task.subject.exclusive
                    self._pool = self._open_pool(self._exclusive)
                if len(self._running) >= self._pool.size:
                    break
                self._running.add(task.key)
                self._pool.submit(self._ledger.shared(task), lambda *finished: self._done.put(finished))
            heapq.heappop(self._queue)
        return bool(self._queue) or any(map(self._is_awaited, self._running))

    def _is_awaited(self, key: str) -> bool:
        return any(not i.judgement and not study.result for i, study in self._waiting.get(key, {}).items())

    def _receive(self, task: Task, outcome: Record | Failure) -> None:
        if isinstance(outcome, Record):
            self._history.add(task.subject, outcome.seconds)
        elif outcome.kind == "storage":
            raise StorageError(outcome.cause)
        self._running.remove(task.key)
        self._unexpect(task.key)
        self._ledger.outcomes[task.key] = outcome
        self._ledger.ran.add(task.key)
        for inquiry, study in self._waiting.pop(task.key).items():
            inquiry.missing.pop(task.key, None)
            if (
                not study.result
                and not inquiry.judgement
                and (isinstance(outcome, Failure) or not inquiry.missing)
            ):
                self._advance(study, [inquiry])

    def _expect(self, study: Study, tasks: Iterable[Task]) -> None:
        for task in tasks:
            if task.key not in self._expected:
                self._expected[task.key] = (task.subject, set())
                self._subjects[task.subject.name] = task.subject
                self._left[task.subject.name] += 1
            self._expected[task.key][1].add(study)

    def _unexpect(self, key: str) -> None:
        if key in self._expected:
            self._left[self._expected.pop(key)[0].name] -= 1

    def _progress(self) -> Progress:
        seconds = self._history.total((self._subjects[name], n) for name, n in self._left.items() if n)
        workers = max(1, min(self._pool.size if self._pool else 1, len(self._expected)))
        done = len(self._ledger.ran)
        return Progress(done, done + len(self._expected), seconds and seconds / workers)
