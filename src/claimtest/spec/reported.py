"""The built-ins that judge numbers from elsewhere: `results` reads a file, `summary` a printed table."""

import math
from decimal import Decimal
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from claimtest.documents import Model, Number, Plain, Text, Texts, Whole, faults_against, typed
from claimtest.errors import Fault, choose
from claimtest.observing import kind_of
from claimtest.rules import metrics
from claimtest.spec.claims import Printed, Setup
from claimtest.spec.layers import Layers


class ResultsArguments(Model):
    file: Text
    seed_column: Text = ""
    unit_column: Text = ""
    arm_column: Text = ""
    where: dict[str, Texts] = Field(default={})
    decimal: Literal[".", ","] | None = None

    @model_validator(mode="after")
    def _one_unit(self) -> Self:
        if bool(self.seed_column) == bool(self.unit_column):
            raise self.refuse(
                "give either `seed_column`, if a row is a run, or `unit_column`, if it is an item"
            )
        return self


def _as_printed(value: Any) -> Any:
    return (
        Plain(value.strip().removeprefix("±").removesuffix("%").strip().replace("−", "-"))
        if isinstance(value, str)
        else value
    )


_Figure = Annotated[Number, Field(ge=-1e150, le=1e150), BeforeValidator(_as_printed)]


class PrintedArguments(Model):
    mean: _Figure
    sd: Annotated[_Figure, Field(ge=0)] | None = None
    se: Annotated[_Figure, Field(ge=0)] | None = None
    n: Annotated[Whole, Field(ge=1, le=10**12)]

    @model_validator(mode="after")
    def _one_spread(self) -> Self:
        if (self.sd is None) == (self.se is None):
            raise self.refuse("give either `sd` or `se`, whichever the paper's ± stands for")
        return self


def read_results(setup: Setup, layers: Layers, root: Path, faults: list[Fault]) -> None:
    """Fill in `setup.runs`. Problems inside the file itself are raised."""
    from claimtest.tables import read_runs

    given, found = faults_against(ResultsArguments, typed(layers.merged(deep=True)))
    faults += [layers.fault(*fault) for fault in found]
    if given is None:
        return
    named = metrics(*(rule.quantity for rule in setup.rules), *setup.show)
    if not kind_of(root / given.file):
        message = f"the file `{given.file}` does not exist; paths are relative to the workspace"
        faults.append(layers.fault(("file",), message))
    elif odd := [metric for metric in named if bool(metric.arm) != bool(given.arm_column)]:
        advice = (
            "write each metric as ARM.COLUMN"
            if given.arm_column
            else "name the arms' column under `arm_column`"
        )
        faults.append(layers.fault(("arm_column",), f"`{odd[0]}` does not fit this file's arms; {advice}"))
    elif named:
        setup.unit = "item" if given.unit_column else "seed"
        setup.runs = read_runs(
            root / given.file,
            shown=given.file,
            unit_column=given.seed_column or given.unit_column,
            arm_column=given.arm_column or None,
            where=dict(given.where),
            wanted={metric.name for metric in named},
            arms={metric.arm for metric in named if metric.arm},
            paired=setup.paired,
            decimal=given.decimal,
        )


def read_summary(setup: Setup, arms: dict[str, Layers], faults: list[Fault]) -> None:
    """Fill in `setup.printed`, from arms of metrics or, for a single row, from metrics alone."""
    rows: list[tuple[str, Layers, tuple[str, ...], Any]] = []
    for arm, layers in arms.items():
        table = layers.merged(deep=True)
        if arm or any(isinstance(cell, dict) and "mean" in cell for cell in table.values()):
            rows.append((arm, layers, (), table))
        else:
            rows += [(name, layers, (name,), row) for name, row in table.items()]
    before = len(faults)
    for arm, layers, path, row in rows:
        if not isinstance(row, dict):
            example = "{accuracy: {mean: 76.3, sd: 0.4, n: 3}}"
            faults.append(layers.fault(path, f"`{arm}` must hold its metrics, as in {example}"))
            continue
        for metric, cell in row.items():
            if not isinstance(cell, dict) or any(key[:1].isdigit() for key in cell):
                message = (
                    f"`{metric}` must read like {{mean: 76.3, sd: 0.4, n: 3}}, with points for decimal commas"
                )
                faults.append(layers.fault((*path, metric), message))
                continue
            given, found = faults_against(PrintedArguments, cell, key=metric)
            faults += [layers.fault((*path, metric, *fault.path), fault.message) for fault in found]
            if given:
                setup.printed.setdefault(arm, {})[metric] = _printed(given, cell)
    known = [f"{arm}.{name}".lstrip(".") for arm, row in setup.printed.items() for name in row]
    for used in (
        metrics(*(rule.quantity for rule in setup.rules), *setup.show) if len(faults) == before else []
    ):
        if used.name not in setup.printed.get(used.arm, {}):
            faults.append(Fault(("holds_if",), f"unknown metric `{used}`{choose(str(used), known)}"))


def _printed(given: PrintedArguments, cell: dict[str, Any]) -> Printed:
    def half_digit(key: str) -> float:
        return 0.5 * 10.0 ** min(int(Decimal(_as_printed(cell[key])).as_tuple().exponent), 150)

    key, scale = ("sd", 1.0) if given.se is None else ("se", math.sqrt(given.n))
    # A table prints both to the same digit, so a coarser one has only lost its trailing zeros in typing.
    rounding = min(half_digit("mean"), half_digit(key))
    return Printed(given.mean, (given.sd or given.se or 0.0) * scale, given.n, rounding, rounding * scale)
