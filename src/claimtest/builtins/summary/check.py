"""The check on printed means."""

from typing import Any

from claimtest.builtins.summary.cells import SummaryCell, rows
from claimtest.builtins.summary.method import MeanOfPrinted, PrintedMeans
from claimtest.errors import choose
from claimtest.judge.printed_means import PrintedMean
from claimtest.model.rules import Metric
from claimtest.model.setup import Setup
from claimtest.plugins import Arguments, Reported, ReportedCheck

_EXAMPLE = "{mean: 76.3, sd: 0.4, n: 3}"


class SummaryCheck(ReportedCheck):
    unused_keys = (*ReportedCheck.unused_keys, "over", "unit")
    method = MeanOfPrinted()

    def validate(self, given: Arguments) -> dict[str, Any]:
        # A table does not say which runs shared a seed.
        given.setup.paired = False
        arguments = given.texts(deep=True)
        for arm, path, row in rows(given.arm, arguments):
            if not isinstance(row, dict):
                given.refuse(f"`{arm}` must hold its metrics, as in {{accuracy: {_EXAMPLE}}}", *path)
                continue
            for metric, cell in row.items():
                if isinstance(cell, dict) and not any(key[:1].isdigit() for key in cell):
                    given.load(SummaryCell, cell, *path, metric)
                else:
                    given.refuse(
                        f"`{metric}` must read like {_EXAMPLE}, with points for decimal commas", *path, metric
                    )
        return arguments

    def validate_rules(self, setup: Setup) -> list[str]:
        cells = _cells(setup)
        return [
            f"unknown metric `{m}`{choose(str(m), map(str, cells))}" for m in setup.metrics if m not in cells
        ]

    def numbers(self, setup: Setup, data: Any) -> Reported:
        cells = _cells(setup)
        shown = [
            ({"arm": m.arm, "metric": m.name}, {"mean": c.mean, "sd": c.sd, "n": c.n})
            for m, c in cells.items()
        ]
        percent = {metric for metric, cell in cells.items() if cell.percent or "%" in metric.name}
        return Reported(PrintedMeans({}, {}, cells=cells, percent=percent), shown)


def _cells(setup: Setup) -> dict[Metric, PrintedMean]:
    return {
        Metric(arm, name): SummaryCell.model_validate(cell).printed()
        for condition, arguments in setup.conditions.items()
        for arm, _, row in rows(condition.arm, arguments)
        for name, cell in row.items()
    }
