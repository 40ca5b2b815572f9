"""Read a table of runs or test items, as people and spreadsheets really save one.

What can be read in one way only is read. Anything else is an error that names the line: no number is
guessed, and no run is dropped.
"""

from claimtest.tables._runs import read_runs

__all__ = ["read_runs"]
