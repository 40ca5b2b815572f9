"""One warm worker process, replaced whenever it dies, so that a fault fails only the trial that it ran."""

import math
import os
import pickle
import select
import signal
import subprocess
import sys
import threading
import time
from contextlib import suppress
from typing import Any

from claimtest.engine.planned import PlannedTrial
from claimtest.engine.records import Failure, Record
from claimtest.engine.store import CacheAccess

MAX_OUTPUT = 64 << 20
_KEPT_OUTPUT = 8_000
# The first import of a library is not charged to the trial's `timeout`, and has this limit of its own.
IMPORT_SECONDS = 600
# Nor is a set-up. It may wait for another trial, so it has this limit and the `timeout` together.
SETUP_SECONDS = 3600
_THREADS = ("OMP", "MKL", "OPENBLAS", "NUMEXPR", "BLIS")
ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in _THREADS} | {"VECLIB_MAXIMUM_THREADS": "1"}
_ENVIRONMENT = ONE_THREAD | {
    "MPLBACKEND": "Agg",
    "PYTHONHASHSEED": "0",
    "PYTHONUNBUFFERED": "1",
}


class _LostError(Exception):
    """The worker gave no answer."""


class _Worker:
    def __init__(self) -> None:
        # The supervisor kills the worker when this pipe closes, as it does if the runner dies.
        theirs, self._pipe = os.pipe()
        self.process: Any = subprocess.Popen(
            [sys.executable, "-P", "-m", "claimtest.engine.worker.supervisor", str(theirs)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | _ENVIRONMENT,
            pass_fds=[theirs],
            # In a group of its own, the worker does not receive Ctrl-C; the runner stops it.
            process_group=0,
        )
        os.close(theirs)
        self.output = bytearray()
        self._closing = threading.Lock()

    def send(self, request: object) -> None:
        self.output.clear()
        with suppress(BrokenPipeError):
            self.process.stdin.write(pickle.dumps(request))
            self.process.stdin.flush()

    def receive(self, timeout: float) -> Any:
        replies, output = self.process.stdout.fileno(), self.process.stderr.fileno()
        poller = select.poll()
        for stream in (replies, output):
            poller.register(stream, select.POLLIN)
        reply, printed, deadline = bytearray(), 0, time.monotonic() + timeout
        # For the trial and each pause within it: what to say if it overruns, and the time left outside it.
        clocks = [(f"the trial passed its `timeout` of {timeout:g} s", 0.0)]
        while True:
            end = 8 + int.from_bytes(reply[:8])
            complete = len(reply) >= end
            ready = poller.poll(0 if complete else 100)
            for stream, _ in ready:
                if not (chunk := os.read(stream, 1 << 16)):
                    poller.unregister(stream)
                elif stream == replies:
                    reply += chunk
                else:
                    printed += len(chunk)
                    self.output += chunk
                    del self.output[:-_KEPT_OUTPUT]
            if complete:
                if not isinstance(message := pickle.loads(memoryview(reply)[8:end]), str):
                    return message
                del reply[:end]
                now = time.monotonic()
                if message == "over":
                    deadline = now + clocks.pop()[1]
                else:
                    limit = IMPORT_SECONDS if message == "import" else SETUP_SECONDS + timeout
                    what = "importing a library" if message == "import" else "the set-up"
                    clocks.append((f"{what} took more than the limit of {limit:g} s", deadline - now))
                    deadline = now + limit
                continue
            if printed > MAX_OUTPUT:
                raise _LostError(f"the trial printed more than the limit of {MAX_OUTPUT >> 20} MB")
            if not ready and (status := self.process.poll()) is not None:
                raise _LostError(_death(status))
            if time.monotonic() > deadline:
                raise _LostError(clocks[-1][0])

    def close_pipe(self) -> None:
        if self._closing.acquire(blocking=False):
            os.close(self._pipe)

    def stop(self) -> None:
        self.close_pipe()
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        # For a supervisor that was killed before it could do this.
        with suppress(OSError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()
        for stream in (self.process.stdin, self.process.stdout, self.process.stderr):
            with suppress(OSError):
                stream.close()


def _death(status: int) -> str:
    number = -status if status < 0 else status - 128
    if number not in list(signal.Signals):
        return f"the worker exited with status {status}"
    hints = {signal.SIGKILL: ", perhaps for lack of memory", signal.SIGSEGV: " (a segmentation fault)"}
    return f"the worker was killed by {signal.Signals(number).name}{hints.get(signal.Signals(number), '')}"


class Slot:
    """`run` blocks, and serves one thread at a time. `abort` may come from any other, and is final."""

    def __init__(self) -> None:
        self._worker: _Worker | None = None
        self._aborted = False

    def run(self, trial: PlannedTrial, run: CacheAccess) -> Record | Failure:
        if self._worker and (trial.arm.exclusive or self._worker.process.poll() is not None):
            self.stop()
        worker, starting = self._worker or _Worker(), self._worker is None
        self._worker = worker
        try:
            if self._aborted:
                raise _LostError("the run was stopped")
            if starting:
                worker.receive(math.inf)
            worker.send((trial, run))
            outcome: Record | Failure = worker.receive(trial.arm.timeout)
        except _LostError as error:
            outcome = Failure(str(error))
        # A failed trial may have left the process in any state.
        if trial.arm.exclusive or (isinstance(outcome, Failure) and outcome.kind != "absent"):
            self.stop()
        if isinstance(outcome, Failure):
            return outcome._replace(log=f"{worker.output.decode(errors='replace')}\n{outcome.log}".strip())
        return outcome

    def abort(self) -> None:
        self._aborted = True
        if worker := self._worker:
            worker.close_pipe()

    def stop(self) -> None:
        if self._worker:
            self._worker.stop()
            self._worker = None
