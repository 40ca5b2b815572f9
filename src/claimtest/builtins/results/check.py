"""The check on files of runs or test items.

Imports are in the methods: only a worker needs Arrow and the readers, and only the runner needs pydantic.
"""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from claimtest.builtins.results.paths import FoundFiles, NoFileError, find_files
from claimtest.builtins.results.storage import pack, unpack
from claimtest.builtins.results.table import RunTable
from claimtest.errors import UsageError
from claimtest.model.setup import Setup
from claimtest.plugins import Arguments, Dependencies, Output, Reported, ReportedCheck, registry
from claimtest.sources import Sources

if TYPE_CHECKING:
    from claimtest import Trial
    from claimtest.builtins.results.arguments import ResultsArguments

# A case may vary these keys in any claim. Another key, such as `rows`, could as well be the name of a column.
_ALWAYS_VARIED = ("file", "seed_column", "unit_column", "arm_column", "where", "decimal")


class ResultsCheck(ReportedCheck):
    unused_keys = (*ReportedCheck.unused_keys, "arms")
    path_keys = ("file", "normalise")

    def __init__(self) -> None:
        self._found: dict[str, FoundFiles] = {}
        self._tables: dict[bytes, list[RunTable]] = {}

    def vary(self, values: dict[str, Any]) -> dict[str, Any]:
        """A name is a column to filter by, unless it is a key of this check that the claim sets."""
        own = {name: value for name, value in values.items() if name in _ALWAYS_VARIED}
        filters = {name: value for name, value in values.items() if name not in own}
        return own | ({"where": filters} if filters else {})

    def validate(self, given: Arguments) -> dict[str, Any]:
        from claimtest.builtins.results.arguments import ResultsArguments

        arguments = _with_varied_keys(given)
        if (loaded := given.load(ResultsArguments, arguments)) is None:
            return arguments
        given.setup.unit = "item" if loaded.unit_column else "seed"
        files = {("file",): loaded.file} | (
            {("normalise", "file"): loaded.normalise.file} if loaded.normalise else {}
        )
        for path, written in files.items():
            try:
                self._files(given.sources.root, written)
            except UsageError as error:
                hint = "; paths are relative to the workspace" if isinstance(error, NoFileError) else ""
                given.refuse(f"{error}{hint}", *path)
                return arguments
        if odd := [metric for metric in given.setup.metrics if bool(metric.arm) != bool(loaded.arm_column)]:
            advice = (
                "write each metric as ARM.COLUMN"
                if loaded.arm_column
                else "name the arms' column under `arm_column`"
            )
            given.refuse(f"`{odd[0]}` does not fit this file's arms; {advice}", "arm_column")
        return arguments

    def to_read(self, setup: Setup) -> dict[str, Any]:
        given = _arguments(setup)
        tables = [given.to_read()]
        if reference := given.normalise:
            named = [name for name in (reference.task_column, reference.low, reference.high) if name]
            tables.append({"file": reference.file, "decimal": given.decimal, "key_columns": named})
        return {"tables": tables}

    def dependencies(self, name: str, arguments: dict[str, Any], sources: Sources) -> Dependencies:
        readers = [address for addresses in registry.installed("readers").values() for address in addresses]
        return Dependencies(
            libraries=["chardet", "pyarrow", "openpyxl"],
            files=[
                path
                for table in arguments["tables"]
                for path in self._files(sources.root, table["file"]).captures
            ],
            plugins=sorted({address.partition(":")[0] for address in readers}),
            device=False,
        )

    def run(self, trial: "Trial", arguments: dict[str, Any]) -> Output:
        from claimtest.builtins.results.loading import load_table

        return Output(data=pack([load_table(trial.root, table) for table in arguments["tables"]]))

    def numbers(self, setup: Setup, data: bytes) -> Reported:
        from claimtest.builtins.results.lock_content import content_of
        from claimtest.builtins.results.measuring import measure
        from claimtest.builtins.results.sampling import raw_rows, sample_of

        given = _arguments(setup)
        if data not in self._tables:
            self._tables[data] = unpack(data)
        tables = [table.for_one_claim() for table in self._tables[data]]
        if given.file in self._found:
            tables[0].notes += self._found[given.file].notes
        wanted, arms = {m.name for m in setup.metrics}, {m.arm for m in setup.metrics if m.arm}
        measured = measure(tables, given, wanted, arms, paired=setup.paired)
        rows = raw_rows(measured)
        return Reported(sample_of(measured, setup), rows, content_of(measured))

    def _files(self, root: Path, written: str) -> FoundFiles:
        if written not in self._found:
            self._found[written] = find_files(root, written)
        return self._found[written]


def _with_varied_keys(given: Arguments) -> dict[str, Any]:
    """`vary` cannot see the claim, so it takes `pick` and its like for columns. Those that the claim sets go back."""
    arguments = given.texts(deep=True)
    filters, own = arguments.get("where"), given.layers[0][1].get("where")
    if not isinstance(filters, dict):
        return arguments
    varied = (filters.keys() & arguments.keys()) - {*_ALWAYS_VARIED, *(own if isinstance(own, dict) else ())}
    return arguments | {name: filters.pop(name) for name in varied}


def _arguments(setup: Setup) -> "ResultsArguments":
    from claimtest.builtins.results.arguments import ResultsArguments

    return ResultsArguments.model_validate(next(iter(setup.conditions.values())))
