"""Builds the results of a run from its judged claims, and stores them as `results.json`."""

from claimtest.model.results import ClaimResult, Results
from claimtest.results.storage import dump_results, load_results
