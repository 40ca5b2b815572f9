"""Writing `reports/`, from a run or from stored results."""

import subprocess
from datetime import UTC, datetime
from pathlib import Path

from claimtest import __version__
from claimtest.errors import UsageError, choose
from claimtest.files import STATE, locked
from claimtest.results import Results, dump_results, load_results
from claimtest.results.model import Provenance
from claimtest.run.inputs import cpu_model
from claimtest.spec import find_root

REPORTS = "reports"


def publish(root: Path, results: Results, pictures: dict[str, bytes], *, strict: bool) -> None:
    from claimtest.report import write_report

    with locked(root / STATE / "locks" / "reports"):
        write_report(
            results, root / REPORTS, extra=pictures | {"results.json": dump_results(results)}, strict=strict
        )


def report(workspace: str | Path = ".") -> Path:
    """Render the last run's results again, and return the index page."""
    from claimtest.report import write_report

    root = find_root(Path(workspace))
    with locked(root / STATE / "locks" / "reports"):
        write_report(load_results(root), root / REPORTS, extra={})
    return root / REPORTS / "index.html"


def export(paper: str, *, workspace: str | Path = ".") -> str:
    """One paper's report from the last run, as a single HTML file that names no user and no local path."""
    from claimtest.report import export_paper

    root = find_root(Path(workspace))
    with locked(root / STATE / "locks" / "reports"):
        results = load_results(root)
        if paper not in (names := [known.name for known in results.papers]):
            raise UsageError(f"the last run has no paper `{paper}`{choose(paper, names)}")
        return export_paper(results, paper, root / REPORTS)


def provenance(root: Path, device: str) -> Provenance:
    found = Provenance(
        claimtest=__version__,
        finished=datetime.now(UTC).isoformat(timespec="seconds"),
        device=device,
        cpu=cpu_model(),
    )
    status = ["git", "--no-optional-locks", "status", "--porcelain=v2", "--branch", "--", ".", f":!{REPORTS}"]
    try:
        lines = subprocess.run(
            status, cwd=root, capture_output=True, check=True, timeout=10
        ).stdout.splitlines()
    except (OSError, subprocess.SubprocessError):
        return found
    if (commit := lines[0].split()[-1].decode()) != "(initial)":
        found.commit, found.dirty = commit, any(not line.startswith(b"#") for line in lines)
    return found
