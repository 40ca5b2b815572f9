"""A worker's loop: tasks come in on standard input and outcomes go out on standard output."""

import faulthandler
import os
import pickle
import sys
import traceback
from contextlib import suppress
from functools import cache
from pathlib import Path

from claimtest.errors import ClaimtestError, DataMissingError, StorageError
from claimtest.plan.task import Task
from claimtest.run.execution import execute
from claimtest.run.records import Failure, Record, write_record
from claimtest.run.store import Run
from claimtest.sources import Libraries

_ENGINE = str(Path(__file__).parent)
_libraries = cache(Libraries)


def serve() -> None:
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    # Whatever a check reads or prints must not touch those two.
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    faulthandler.enable()
    worker, streams = os.getpid(), (sys.stdout, sys.stderr)
    reply: object = None
    while True:
        data = pickle.dumps(reply)
        replies.write(len(data).to_bytes(8) + data)
        replies.flush()
        try:
            task, run = pickle.load(requests)
        except EOFError:
            return
        reply = _attempt(task, run)
        if os.getpid() != worker:
            return
        sys.stdout, sys.stderr = streams
        for stream in streams:
            with suppress(ValueError):
                stream.flush()


def _attempt(task: Task, run: Run) -> Record | Failure:
    try:
        if task.subject.kind == "device":
            return _try_device(task.subject.device)
        store = run.store()
        record = execute(task, run.root, store, _libraries(run.root))
        # The worker writes it, so a finished trial outlasts a killed runner.
        write_record(store, task.key, record)
        return record
    except DataMissingError as error:
        return Failure(str(error), kind="absent")
    except StorageError as error:
        return Failure(str(error), kind="storage")
    except BaseException as error:
        return Failure(_cause(error), _traceback(error))


def _try_device(device: str) -> Record | Failure:
    import torch

    if device.startswith("cuda") and not torch.cuda.is_available():
        return Failure(f"torch {torch.__version__} finds no CUDA GPU")
    torch.ones(1, device=device).item()
    return Record({}, {}, [], [])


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
    while frame and frame.tb_frame.f_code.co_filename.startswith((_ENGINE, "<frozen")):
        frame = frame.tb_next
    if frame is None and isinstance(error, ClaimtestError):
        return ""
    return "".join(traceback.format_exception(type(error), error, frame or error.__traceback__))
