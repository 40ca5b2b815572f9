"""A worker's loop: trials come in on standard input and outcomes go out on standard output.

Before an outcome, any number of `Pause` messages may go out.
"""

import faulthandler
import os
import pickle
import sys
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from claimtest.engine.planned import PlannedTrial
from claimtest.engine.records import Failure, Pause, Record, write_record
from claimtest.engine.store import CacheAccess
from claimtest.engine.worker.execution import execute
from claimtest.errors import ClaimtestError, DataMissingError, InputError, StorageError
from claimtest.sources import Libraries

# Frames in these places come before the check's own, and are left out of a traceback.
_OWN_FRAMES = (str(Path(__file__).parent), str(Path(__file__).parents[2] / "builtins"), "<frozen")
_libraries = cache(Libraries)


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a check reads or prints must not touch those two.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    worker, streams = os.getpid(), (sys.stdout, sys.stderr)

    def send(message: object) -> None:
        # A process that a check forked must not answer for the worker.
        if os.getpid() == worker:
            data = pickle.dumps(message)
            replies.writelines([len(data).to_bytes(8), data])
            replies.flush()

    reply: object = None
    while True:
        send(reply)
        try:
            trial, access = pickle.load(requests)
        except EOFError:
            return
        reply = _attempt(trial, access, pause=send)
        if os.getpid() != worker:
            return
        sys.stdout, sys.stderr = streams
        for stream in streams:
            with suppress(ValueError):
                stream.flush()


def _attempt(trial: PlannedTrial, access: CacheAccess, pause: Callable[[Pause], None]) -> Record | Failure:
    try:
        store = access.store()
        record = execute(trial, access.root, store, _libraries(access.root), pause=pause)
        if trial.key:
            # The worker writes it, so a finished trial is kept even if the runner is killed.
            write_record(store, trial.key, record)
        return record
    except DataMissingError as error:
        return Failure(str(error), kind="absent")
    except StorageError as error:
        return Failure(str(error), kind="storage")
    except BaseException as error:
        problems = tuple(error.problems) if isinstance(error, InputError) else ()
        return Failure(_cause(error), _traceback(error), problems=problems)


def _cause(error: BaseException) -> str:
    if isinstance(error, SystemExit):
        return f"the check called `sys.exit({'' if error.code is None else repr(error.code)[:100]})`"
    message = " ".join(str(error).split())[:300]
    if isinstance(error, ClaimtestError):
        return message
    return f"the check raised `{type(error).__name__}`" + (f": {message}" if message else "")


def _traceback(error: BaseException) -> str:
    """From the check's own first frame on."""
    frame = error.__traceback__
    while frame and frame.tb_frame.f_code.co_filename.startswith(_OWN_FRAMES):
        frame = frame.tb_next
    if frame is None and isinstance(error, ClaimtestError):
        return ""
    return "".join(traceback.format_exception(type(error), error, frame or error.__traceback__))


if __name__ == "__main__":
    serve()
    # A thread that a check left running must not keep the worker alive.
    os._exit(0)
