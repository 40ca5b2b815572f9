"""Writing `reports/`, from a run or from stored results."""

from pathlib import Path

from claimtest.errors import UsageError, choose
from claimtest.files import STATE, locked
from claimtest.results import Results, dump_results, load_results
from claimtest.results.storage import REPORTS
from claimtest.workspace import find_root


def publish(root: Path, results: Results, pictures: dict[str, bytes]) -> None:
    from claimtest.report import write_report

    with locked(root / STATE / "locks" / "reports"):
        write_report(results, root / REPORTS, extra=pictures | {"results.json": dump_results(results)})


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


def export_warning(paper: str, *, workspace: str | Path = ".") -> str:
    """What that file shows of a manuscript, which may be confidential; empty if nothing."""
    from claimtest.report.wording import excerpts

    return excerpts(
        claim for claim in load_results(find_root(Path(workspace))).claims if claim.paper == paper
    )
