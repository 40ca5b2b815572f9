"""Run work on a PDF in a child process, and end it if it takes too much memory or time."""

import os
import pickle
import signal
import subprocess
import sys
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

from claimtest.errors import InputError, Problem
from claimtest.readers.manuscripts.pdf import limits
from claimtest.readers.manuscripts.pdf.limits import UnreadablePdfError

# -P keeps the current folder, which may be a stranger's, off the import path.
_COMMAND = [sys.executable, "-P", "-m", "claimtest.readers.manuscripts.pdf.worker"]
_POLL_SECONDS = 0.02


def run_in_child(job: str, path: Path, *arguments: object) -> Any:
    """The result of one of the jobs of `worker.py`. A file that is refused raises `InputError`."""
    try:
        _check_file(path)
        result = _run(pickle.dumps((job, path, arguments, limits.MAX_PAGE_SECONDS)))
        if isinstance(result, UnreadablePdfError):
            raise result
    except UnreadablePdfError as error:
        raise InputError(Problem(str(path), None, None, f"cannot read this PDF: {error}")) from None
    return result


def _check_file(path: Path) -> None:
    if not path.is_file():
        raise UnreadablePdfError("it is not a file" if path.exists() else "there is no such file")
    if not os.access(path, os.R_OK):
        raise UnreadablePdfError("permission to open it is denied")
    if (size := path.stat().st_size) > limits.MAX_FILE_BYTES:
        raise UnreadablePdfError(
            f"it has {size / 2**20:,.0f} MB, and the limit is {limits.MAX_FILE_BYTES // 2**20} MB"
        )


def _run(request: bytes) -> object:
    with tempfile.TemporaryFile() as question:
        question.write(request)
        question.seek(0)
        child = subprocess.Popen(_COMMAND, stdin=question, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
    with child:
        try:
            answer, complaints = _wait_within_limits(child)
        finally:
            child.kill()
    if child.returncode == 0:
        return pickle.loads(answer)
    if hasattr(signal, "SIGPROF") and child.returncode == -signal.SIGPROF:
        raise UnreadablePdfError(
            f"one of its pages takes more than {limits.MAX_PAGE_SECONDS} seconds to read"
        )
    if child.returncode == 1:
        last_line = complaints.decode(errors="replace").strip().rpartition("\n")[2]
        raise UnreadablePdfError(f"the reader failed on it ({last_line})")
    raise UnreadablePdfError(
        "it is damaged, or needs more memory than there is: the PDF library stopped on it"
    )


def _wait_within_limits(child: "subprocess.Popen[bytes]") -> tuple[bytes, bytes]:
    import psutil  # The child, which imports this package too, starts sooner without it.

    while True:
        with suppress(subprocess.TimeoutExpired):
            return child.communicate(timeout=_POLL_SECONDS)
        with suppress(psutil.Error):
            process = psutil.Process(child.pid)
            if process.memory_info().rss > limits.MAX_MEMORY_BYTES:
                raise UnreadablePdfError(
                    f"it needs more than {limits.MAX_MEMORY_BYTES // 2**20:,} MB of memory"
                )
            if sum(process.cpu_times()[:2]) > limits.MAX_SECONDS:
                raise UnreadablePdfError(f"it takes more than {limits.MAX_SECONDS} seconds to read")
