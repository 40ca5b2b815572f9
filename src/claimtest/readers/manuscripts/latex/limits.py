"""How much a stranger's LaTeX may ask of us. Each limit is far above what a real paper needs."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from claimtest.errors import InputError, Problem
from claimtest.readers.manuscripts.model import Place

MB = 2**20
MAX_UNPACKED = 500 * MB
MAX_FILES = 10_000
MAX_FILE_SIZE = 5 * MB
MAX_TEXT = 50 * MB
MAX_NESTING = 100
MAX_COLUMNS = 200

# What is counted while one paper is read, and how many of each it may have.
MAX_COUNTS = {
    "inputs": 2_000,
    "macro calls": 200_000,
    "tokens after macro expansion": 1_000_000,
    "reading steps": 10_000_000,
    "table cells": 50_000,
}


def refusal(place: Place, message: str) -> InputError:
    return InputError(Problem(place.file or "", place.line, None, message))


class WorkMeter:
    """Counts the work done on one paper, and refuses the paper when a count passes its limit."""

    def __init__(self) -> None:
        self._counts: Counter[str] = Counter()
        self._depth = 0

    def add(self, what: str, amount: int, place: Place) -> None:
        self._counts[what] += amount
        if self._counts[what] > MAX_COUNTS[what]:
            hint = "; does a macro call itself?" if "macro" in what else ""
            raise refusal(place, f"the paper passes the limit of {MAX_COUNTS[what]:,} {what}{hint}")

    @contextmanager
    def nested(self, place: Place) -> Iterator[None]:
        """For a `with` block that may be entered again from within itself."""
        check_nesting(self._depth, place)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1


def check_nesting(depth: int, place: Place) -> None:
    if depth >= MAX_NESTING:
        raise refusal(place, f"groups, environments or inputs are nested more than {MAX_NESTING} deep")
