"""Where and when a run was made."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path

from claimtest import __version__
from claimtest.engine.inputs import cpu_model
from claimtest.model.results import Provenance
from claimtest.results.storage import REPORTS


def provenance(root: Path, device: str) -> Provenance:
    found = Provenance(
        claimtest=__version__,
        finished=datetime.now(UTC).isoformat(timespec="seconds"),
        device=device,
        cpu=cpu_model(),
    )
    status = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "--", ".", f":!{REPORTS}"]
    try:
        lines = subprocess.check_output(status, cwd=root, stderr=subprocess.DEVNULL, timeout=10).splitlines()
    except (OSError, subprocess.SubprocessError):
        return found
    if (commit := lines[0].split()[-1].decode()) != "(initial)":
        found.commit, found.dirty = commit, any(not line.startswith(b"#") for line in lines)
    return found
