"""The check on a file of runs or test items."""

from typing import TYPE_CHECKING, Any

import numpy as np

from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.files import ResultFile, read_sheets
from claimtest.builtins.results.runs import Picked, pick_runs
from claimtest.model.setup import Setup
from claimtest.plugins import Arguments, Dependencies, Output, Reported, ReportedCheck, Sample, registry
from claimtest.sources import Sources

if TYPE_CHECKING:
    from claimtest import Trial


class ResultsCheck(ReportedCheck):
    unused_keys = (*ReportedCheck.unused_keys, "arms")

    def __init__(self) -> None:
        self._files: dict[tuple[str, str | None], ResultFile] = {}

    def vary(self, values: dict[str, Any]) -> dict[str, Any]:
        """A name that is no argument of this check is a column to filter by."""
        own = {name: value for name, value in values.items() if name in ResultsArguments.model_fields}
        filters = {name: value for name, value in values.items() if name not in own}
        return own | ({"where": filters} if filters else {})

    def validate(self, given: Arguments) -> dict[str, Any]:
        arguments = given.texts(deep=True)
        if (loaded := given.load(ResultsArguments, arguments)) is None:
            return arguments
        given.setup.unit = "item" if loaded.unit_column else "seed"
        if not (given.sources.root / loaded.file).exists():
            given.refuse(
                f"the file `{loaded.file}` does not exist; paths are relative to the workspace", "file"
            )
        elif odd := [metric for metric in given.setup.metrics if bool(metric.arm) != bool(loaded.arm_column)]:
            advice = (
                "write each metric as ARM.COLUMN"
                if loaded.arm_column
                else "name the arms' column under `arm_column`"
            )
            given.refuse(f"`{odd[0]}` does not fit this file's arms; {advice}", "arm_column")
        return arguments

    def to_read(self, setup: Setup) -> dict[str, Any]:
        return _arguments(setup).model_dump(include={"file", "decimal"})

    def dependencies(self, name: str, arguments: dict[str, Any], sources: Sources) -> Dependencies:
        readers = [address for addresses in registry.installed("readers").values() for address in addresses]
        modules = sorted(address.partition(":")[0] for address in readers)
        return Dependencies(libraries=["chardet"], files=[arguments["file"]], plugins=modules, device=False)

    def run(self, trial: "Trial", arguments: dict[str, Any]) -> Output:
        return Output(data=read_sheets(trial.file(arguments["file"]), arguments["file"], arguments))

    def numbers(self, setup: Setup, data: Any) -> Reported:
        given = _arguments(setup)
        if (key := (given.file, given.decimal)) not in self._files:
            self._files[key] = ResultFile(data)
        wanted, arms = {m.name for m in setup.metrics}, {m.arm for m in setup.metrics if m.arm}
        picked = pick_runs(self._files[key].table(given, wanted), given, wanted, arms, paired=setup.paired)
        runs = picked.runs
        rows = [
            ({"arm": arm, setup.unit: unit}, values) for arm in runs for unit, values in runs[arm].items()
        ]
        return Reported(_sample(picked, setup), rows, runs)


def _arguments(setup: Setup) -> ResultsArguments:
    return ResultsArguments.model_validate(next(iter(setup.conditions.values())))


def _sample(picked: Picked, setup: Setup) -> Sample:
    """Paired arms are matched by seed or item, not by their order in the file."""
    runs = picked.runs
    first = list(next(iter(runs.values())))
    labels = {arm: first if setup.paired else list(units) for arm, units in runs.items()}
    columns = {m: np.array([[runs[m.arm][label][m.name]] for label in labels[m.arm]]) for m in setup.metrics}
    differing = next((metric for metric, column in columns.items() if (column != column[0]).any()), None)
    percent = {metric for metric in columns if metric.name in picked.percent}
    return Sample(labels, columns, differing=differing, percent=percent, notes=picked.notes)
