"""A result file: read once in a trial, kept in the cache as JSON, and then shared by all claims."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.layout import find_header, table_under
from claimtest.builtins.results.table import RunTable
from claimtest.errors import InputError, Problem
from claimtest.plugins import Reader, Row, Sheet, registry


def read_sheets(path: Path, shown: str, options: Mapping[str, Any]) -> list[dict[str, Any]]:
    """Pick the reader for a file, and return its sheets as JSON."""
    readers: dict[str, Reader] = {
        name: registry.load("readers", name) for name in registry.installed("readers")
    }
    for priority in sorted({reader.priority for reader in readers.values()}, reverse=True):
        willing = [name for name, r in readers.items() if r.priority == priority and r.accepts(path, shown)]
        if len(willing) > 1:
            cause = f"the readers `{willing[0]}` and `{willing[1]}` both accept it; uninstall one"
            raise InputError(Problem(shown, None, None, cause))
        if willing:
            sheets = readers[willing[0]].read(path, shown, options)
            return [vars(sheet) | {"rows": [*map(tuple, sheet.rows)]} for sheet in sheets or [Sheet(shown)]]
    raise InputError(
        Problem(shown, None, None, f"a {path.suffix} file cannot be read; save the table as CSV")
    )


class ResultFile:
    def __init__(self, stored: list[dict[str, Any]]) -> None:
        self._sheets = list(map(_restored, stored))
        self._tables: dict[tuple[int, int, str], RunTable] = {}

    def table(self, given: ResultsArguments, metrics: set[str]) -> RunTable:
        """The table that has the columns which a claim names."""
        index, header = find_header(
            self._sheets, {given.unit, given.arm_column, *given.where, *metrics} - {""}
        )
        if (key := (index, header.line, given.unit)) not in self._tables:
            self._tables[key] = table_under(header, self._sheets[index], given.unit)
        return self._tables[key].for_one_claim()


def _restored(stored: dict[str, Any]) -> Sheet:
    return Sheet(
        stored["shown"],
        Row(*stored["header"]) if stored["header"] else None,
        stored["separator"],
        [*map(Row._make, stored["rows"])],
        [*map(Problem._make, stored["problems"])],
    )
