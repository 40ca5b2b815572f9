"""The `with` of a `summary` claim: for each arm and metric, a mean, a spread and a number of runs."""

import math
from collections.abc import Iterator
from typing import Annotated, Any, Self

from pydantic import Field, PlainValidator, model_validator

from claimtest.documents import Model, Whole
from claimtest.judge.printed_means import PrintedMean
from claimtest.printed import PrintedNumber, readings


def _number(value: Any) -> PrintedNumber:
    number = readings(value.strip().removeprefix("±")).get(".") if isinstance(value, str) else None
    if number is None or number.grouped or number.unit not in ("", "%"):
        raise Model.refuse(f"`{str(value)[:60]}` must be a number, such as 76.3")
    if abs(float(number)) > 1e150 or abs(number.power or 0) > 150:
        raise Model.refuse(f"`{value[:60]}` is beyond the limits of 1e-150 and 1e150")
    return number


_Number = Annotated[PrintedNumber, PlainValidator(_number)]


class SummaryCell(Model):
    mean: _Number
    sd: _Number | None = None
    se: _Number | None = None
    n: Annotated[Whole, Field(ge=1, le=10**12)]

    @model_validator(mode="after")
    def _one_spread(self) -> Self:
        if (self.sd is None) == (self.se is None):
            raise self.refuse("give either `sd` or `se`, whichever the paper's ± stands for")
        if float(self.spread) < 0:
            raise self.refuse("a spread cannot be negative")
        if self.spread.unit == "%" and not self.mean.unit and abs(mean := float(self.mean)) > 100:
            raise self.refuse(
                f"a spread of {float(self.spread):g}% beside a mean of {mean:g} may be relative; if so, write "
                f"{abs(mean) * float(self.spread) / 100:g}, and if not, give the mean a percent sign too"
            )
        return self

    @property
    def spread(self) -> PrintedNumber:
        return next(spread for spread in (self.sd, self.se) if spread is not None)

    def printed(self) -> PrintedMean:
        scale = 1.0 if self.se is None else math.sqrt(self.n)
        sd, sd_rounding = float(self.spread) * scale, float(self.spread.half_unit) * scale
        percent = "%" in (self.mean.unit, self.spread.unit)
        return PrintedMean(float(self.mean), sd, self.n, float(self.mean.half_unit), sd_rounding, percent)


def rows(arm: str, arguments: dict[str, Any]) -> Iterator[tuple[str, tuple[str, ...], Any]]:
    """Each arm with its key path and its metrics. `with` holds arms or, for a single row, the metrics alone."""
    if arm or any(isinstance(cell, dict) and "mean" in cell for cell in arguments.values()):
        yield arm, (), arguments
    else:
        yield from ((name, (name,), row) for name, row in arguments.items())
