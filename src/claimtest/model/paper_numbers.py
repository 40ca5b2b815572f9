"""A number under a claim's `reported`: a mean as the paper prints it, perhaps with a spread."""

import math
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from claimtest.documents import Model, Text, Whole
from claimtest.printed import PrintedNumber, readings

# The arm under which a rule names these numbers.
REPORTED = "reported"


def _read(text: str) -> PrintedNumber:
    number = readings(text.strip().removeprefix("±")).get(".")
    if (
        number is None
        or number.grouped
        or number.unit not in ("", "%")
        or abs(number.power or 0) > 150
        or abs(float(number)) > 1e150
    ):
        raise Model.refuse(
            f"`{text[:60]}` must be a number with the digits that the paper prints, such as 0.810"
        )
    return number


def _checked(text: str) -> str:
    _read(text)
    return text


_Printed = Annotated[Text, AfterValidator(_checked)]


class PaperNumber(Model):
    mean: _Printed = Field(
        description="With every printed digit, since the last one says how it was rounded."
    )
    sd: _Printed | None = Field(default=None, description="The standard deviation of the paper's runs.")
    se: _Printed | None = Field(default=None, description="The standard error of their mean.")
    n: Annotated[Whole, Field(ge=2, le=10**12)] | None = Field(
        default=None, description="The number of those runs."
    )

    @model_validator(mode="after")
    def _complete(self) -> Self:
        spreads = [spread for spread in (self.sd, self.se) if spread is not None]
        if len(spreads) > 1:
            raise self.refuse("give either `sd` or `se`, whichever the paper's ± stands for")
        if spreads and (self.n is None or float(_read(spreads[0])) < 0):
            raise self.refuse("a spread needs `n`, the paper's number of runs, and cannot be negative")
        return self

    @property
    def value(self) -> float:
        return float(_read(self.mean))

    @property
    def rounding(self) -> float:
        return float(_read(self.mean).half_unit)

    @property
    def standard_error(self) -> float | None:
        """The largest that rounds to the printed spread, or None without one."""
        if (written := self.se or self.sd) is None or self.n is None:
            return None
        spread = _read(written)
        return (float(spread) + float(spread.half_unit)) / (1 if self.se else math.sqrt(self.n))
