"""What a run leaves behind: `results.json` and the locks."""

from claimtest.results.model import ClaimResult, PaperResult, Results
from claimtest.results.storage import RESULTS, dump_results, load_results, parse_results

__all__ = [
    "RESULTS",
    "ClaimResult",
    "PaperResult",
    "Results",
    "dump_results",
    "load_results",
    "parse_results",
]
