"""Read and examine several papers side by side, so that a bad one stops no other."""

import os
from collections.abc import Sequence
from pathlib import Path

from claimtest.audit.examining import PaperAudit, examine
from claimtest.errors import ClaimtestError
from claimtest.readers.manuscripts import read_manuscript


def audit_paper(path: Path) -> PaperAudit:
    """A paper that cannot be read gives an audit with its `error`."""
    try:
        return examine(read_manuscript(path), str(path))
    except ClaimtestError as error:
        return PaperAudit(str(path), error=str(error))
    except OSError as error:
        return PaperAudit(str(path), error=f"{path}: {error.strerror or error}")
    except Exception as error:
        return PaperAudit(
            str(path), error=f"{path}: claimtest failed on it ({type(error).__name__}: {error})"
        )


def audit_papers(paths: Sequence[Path], jobs: int | None = None) -> list[PaperAudit]:
    """The audits in the order of `paths`. `jobs` is the number of processes, by default one for each core."""
    jobs = min(len(paths), jobs or os.cpu_count() or 1)
    if jobs <= 1:
        return [audit_paper(path) for path in paths]
    audits = _in_processes(paths, jobs)
    # A process that is killed takes its pool with it, so each paper that was left gets a pool of its own.
    return [
        audit or _in_processes([path], 1)[0] or PaperAudit(str(path), error=f"{path}: its process was killed")
        for path, audit in zip(paths, audits, strict=True)
    ]


def _in_processes(paths: Sequence[Path], jobs: int) -> list[PaperAudit | None]:
    from concurrent.futures import (
        ProcessPoolExecutor,
    )  # One paper needs no pool, and starts sooner without it.

    pool = ProcessPoolExecutor(jobs)
    try:
        futures = [pool.submit(audit_paper, path) for path in paths]
        return [None if future.exception() else future.result() for future in futures]
    finally:
        pool.shutdown(cancel_futures=True)
