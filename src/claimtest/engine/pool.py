"""Worker processes on this machine."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from queue import LifoQueue, SimpleQueue
from typing import Protocol

from claimtest.engine.planned import PlannedTrial
from claimtest.engine.records import Failure, Record
from claimtest.engine.slot import Slot
from claimtest.engine.store import CacheAccess

Done = Callable[[PlannedTrial, Record | Failure], None]


class Pool(Protocol):
    @property
    def size(self) -> int:
        """How many trials it can run at once."""

    def submit(self, trial: PlannedTrial, done: Done) -> None:
        """Start a trial. `done` is called from another thread."""

    def close(self) -> None:
        """Stop every worker, busy or idle."""


class LocalPool:
    """Starts a worker only when all the others are busy."""

    def __init__(self, run: CacheAccess, size: int) -> None:
        self.run, self.size = run, size
        self._threads = ThreadPoolExecutor(size)
        self._slots = [Slot() for _ in range(size)]
        self._idle: LifoQueue[Slot] = LifoQueue()
        for slot in self._slots:
            self._idle.put(slot)

    def submit(self, trial: PlannedTrial, done: Done) -> None:
        def work() -> None:
            slot = self._idle.get()
            try:
                outcome = slot.run(trial, self.run)
            except Exception as error:
                outcome = Failure(f"no worker could run it: {error}")
            self._idle.put(slot)
            done(trial, outcome)

        self._threads.submit(work)

    def close(self) -> None:
        for slot in self._slots:
            slot.abort()
        self._threads.shutdown(cancel_futures=True)
        for slot in self._slots:
            slot.stop()


def run_all(
    pool: Pool, trials: Sequence[PlannedTrial], meanwhile: Callable[[], None] = lambda: None
) -> dict[str, Record | Failure]:
    """Run these trials, close the pool, and return the outcomes by key. `meanwhile` is called while they run."""
    finished: SimpleQueue[tuple[str, Record | Failure]] = SimpleQueue()
    with closing(pool):
        for trial in trials:
            pool.submit(trial, lambda trial, outcome: finished.put((trial.key, outcome)))
        meanwhile()
        return dict(finished.get() for _ in trials)


def usable_cores() -> int:
    """The cores that this process may use, which in a container are fewer than the machine has."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        return max(1, min(cores, quota // period))
    return cores
