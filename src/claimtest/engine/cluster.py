"""Trials on `dask.distributed`. Each Dask thread drives a `Slot`, so faults and numbers are as they are locally."""

import logging
import threading
import time
from contextlib import suppress
from functools import partial
from typing import Any

from claimtest.engine.planned import PlannedTrial
from claimtest.engine.pool import Done
from claimtest.engine.records import Failure, Record
from claimtest.engine.slot import Slot
from claimtest.engine.store import CacheAccess
from claimtest.errors import UsageError

# A runner that was killed cannot close its slots, so an idle one closes itself.
_IDLE_SECONDS = 30
_CONNECT_SECONDS = 10

# On a Dask worker, by run.
_idle: dict[str, list[Slot]] = {}
_busy: dict[str, set[Slot]] = {}
_timers: dict[Slot, threading.Timer] = {}
_lock = threading.Lock()


class ClusterPool:
    def __init__(self, run: CacheAccess, address: str) -> None:
        try:
            from distributed import Client
        except ImportError:
            raise UsageError("`--scheduler` needs Dask: install claimtest with its extra `cluster`") from None
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        try:
            self._client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError) as error:
            raise UsageError(f"cannot reach a Dask scheduler at {address}: {error}") from None
        self.run, self._size, self._asked = run, 0, 0.0
        self._futures: dict[str, Any] = {}

    @property
    def size(self) -> int:
        # Workers come and go, as a batch queue grants them.
        if time.monotonic() - self._asked > 1:
            with suppress(OSError):
                self._size = sum(self._client.nthreads().values())
            self._asked = time.monotonic()
        return max(self._size, 1)

    def submit(self, trial: PlannedTrial, done: Done) -> None:
        def finish(future: Any) -> None:
            try:
                outcome = future.result()
            except BaseException as error:
                outcome = Failure(f"the cluster could not run it: {type(error).__name__}: {error}")
            self._futures.pop(trial.key, None)
            done(trial, outcome)

        try:
            # Dask would take apart and rebuild any tuple, list or dict among a task's arguments, so it gets none.
            task = partial(_run_here, trial, self.run)
            future = self._client.submit(task, key=f"trial-{self.run.id}-{trial.key}")
        except Exception as error:
            done(trial, Failure(f"the cluster could not take it: {error}"))
        else:
            self._futures[trial.key] = future
            future.add_done_callback(finish)

    def close(self) -> None:
        with suppress(Exception):
            self._client.cancel(list(self._futures.values()))
            self._client.run(_close_here, self.run.id, on_error="ignore")
        self._client.close()


def _run_here(trial: PlannedTrial, run: CacheAccess) -> Record | Failure:
    if not (run.root / "claims").is_dir():
        return Failure(
            "the Dask worker does not see the workspace; it must be on a shared disk, at the same path"
        )
    with _lock:
        slot = _idle[run.id].pop() if _idle.get(run.id) else Slot()
        _busy.setdefault(run.id, set()).add(slot)
        if timer := _timers.pop(slot, None):
            timer.cancel()
    try:
        return slot.run(trial, run)
    finally:
        with _lock:
            _busy[run.id].discard(slot)
            _idle.setdefault(run.id, []).append(slot)
            _timers[slot] = threading.Timer(_IDLE_SECONDS, _retire, (run.id, slot))
            _timers[slot].daemon = True
            _timers[slot].start()


def _retire(run: str, slot: Slot) -> None:
    with _lock:
        if slot not in _idle[run]:
            return
        _idle[run].remove(slot)
        _timers.pop(slot).cancel()
    slot.stop()


def _close_here(run: str) -> None:
    for slot in list(_busy.get(run, ())):
        slot.abort()
    for slot in list(_idle.get(run, ())):
        _retire(run, slot)
