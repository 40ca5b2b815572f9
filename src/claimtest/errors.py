"""The one error hierarchy, and the wording that all messages share."""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

# The keys and list positions that lead to a value in a YAML file.
KeyPath = tuple[str | int, ...]
MERGE_CONFLICT = (
    "there is a merge conflict here; keep one side, and delete the `<<<<<<<`, `=======` and `>>>>>>>` lines"
)


class Problem(NamedTuple):
    """Something wrong in a user's file, and where."""

    file: str
    line: int | None
    column: int | None
    message: str

    def __str__(self) -> str:
        place = ":".join(str(part) for part in (self.file, self.line, self.column) if part)
        return f"{place}: {self.message}" if place else self.message


class Fault(NamedTuple):
    """Something wrong at a key path; whoever holds the document turns it into a `Problem`."""

    path: KeyPath
    message: str


class ClaimtestError(Exception):
    """Anything that is shown to the user as a message, without a traceback."""

    exit_code = 1


class InputError(ClaimtestError):
    """Bad input, found before anything ran."""

    exit_code = 2

    def __init__(self, *problems: Problem) -> None:
        self.problems = list(dict.fromkeys(problems))
        super().__init__("\n".join(map(str, self.problems)))


class UsageError(InputError):
    """Bad input that lies in no file: an option, a pattern, a name."""

    def __init__(self, message: str) -> None:
        super().__init__(Problem("", None, None, message))


class ClaimKeyError(ClaimtestError):
    """A claim does not fit the file that it reads. The engine reports the fault at its line in the claim."""

    def __init__(self, fault: Fault) -> None:
        self.fault = fault
        super().__init__(fault.message)


class StorageError(ClaimtestError):
    """A file could not be written; what was there before is whole."""


class DataMissingError(ClaimtestError):
    """A data set is declared but not on this machine, so its claims are skipped."""


class CheckError(ClaimtestError):
    """A check broke its contract, for instance by returning NaN."""


def file_error(file: str, message: str) -> InputError:
    """The error for a file that is wrong as a whole, and not at one line."""
    return InputError(Problem(file, None, None, message))


def suggest(word: str, options: Iterable[str]) -> str:
    """Return "; did you mean `x`?" for the option closest to `word`, or nothing if none is close."""
    by_folded = {option.casefold(): option for option in options}
    close = get_close_matches(word[:200].casefold(), by_folded, n=1)
    return f"; did you mean `{by_folded[close[0]]}`?" if close else ""


def choose(word: str, options: Iterable[str]) -> str:
    """Like `suggest`, but list the options when none is close."""
    names = list(options)
    listed = ", ".join(f"`{name}`" for name in names[:20]) + (", …" if len(names) > 20 else "")
    return suggest(word, names) or (f"; choose from {listed}" if names else "")
