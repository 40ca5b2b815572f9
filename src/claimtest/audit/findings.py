"""What a detector is given, and what it reports: a relation that held, or a finding."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from claimtest.audit.grids import NumberGrid, TableNumber
from claimtest.files import digest
from claimtest.readers.manuscripts.model import Numeral, Place, Sentence

Level = Literal["mismatch", "query"]


class PaperNumbers(NamedTuple):
    grids: list[NumberGrid]
    sentences: tuple[Sentence, ...]


class Calculation(NamedTuple):
    """`formula` of `values` should give `reported`, and gives `result`. `exact` names values that are not rounded."""

    formula: str
    values: dict[str, Numeral | list[Numeral]]
    reported: Numeral
    result: float
    exact: tuple[str, ...] = ()


class CellOrder(NamedTuple):
    """`higher` should be at least `lower`. With `noise`, the question is whether it is so beyond the spreads."""

    higher: TableNumber
    lower: TableNumber
    noise: bool = False


class CellBounds(NamedTuple):
    """A cell should lie from `low` to `high`."""

    number: TableNumber
    low: float
    high: float


class Held(NamedTuple):
    """A relation that was tested and holds. `convention` is what was inferred about its table."""

    kind: str
    numbers: tuple[TableNumber, ...] = ()
    convention: str = ""


@dataclass(frozen=True)
class AuditFinding:
    """`numbers` are the cells involved, the doubted one first. `statement` is what the paper asserts by them."""

    level: Level
    kind: str
    printed: str
    message: str
    statement: str
    test: Calculation | CellOrder | CellBounds
    numbers: tuple[TableNumber, ...] = ()
    sentence: Sentence | None = None
    convention: str = ""

    @property
    def place(self) -> Place:
        return self.sentence.place if self.sentence else self.numbers[0].cell.place

    @property
    def table(self) -> str | None:
        return self.numbers[0].table.key if self.numbers else None

    @property
    def id(self) -> str:
        """Made of the kind and the numbers alone, so that it outlasts any edit but one to those numbers."""
        texts = [number.number.text for number in self.numbers]
        texts += [f"±{number.spread.text}" for number in self.numbers if number.spread]
        if isinstance(self.test, Calculation) and not self.numbers:
            for given in self.test.values.values():
                texts += [number.text for number in (given if isinstance(given, list) else [given])]
        return f"{self.kind}-{digest([self.printed, sorted(texts)])[:8]}"


Observation = Held | AuditFinding


def exact_number(value: float) -> Numeral:
    return Numeral(f"{value:.10g}", value, 0.0)


def lies_between(number: Numeral, low: Numeral, high: Numeral) -> Calculation:
    """The test that a number is within two ends: its distance from them is zero. An end with no step is exact."""
    exact = tuple(name for name, end in (("low", low), ("high", high)) if not end.step)
    outside = max(low.value - number.value, number.value - high.value, 0)
    values: dict[str, Numeral | list[Numeral]] = {"printed": number, "low": low, "high": high}
    return Calculation(
        "max(max(low - printed, printed - high), 0)", values, Numeral("0e-12", 0, 1e-12), outside, exact
    )
