"""Claims as the rest of the engine sees them: one profile, one case, every override applied."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal, NamedTuple

from claimtest.files import digest
from claimtest.rules import Expr, Rule
from claimtest.spec.files import ClaimFile
from claimtest.verdicts import Over, Verdict

Kind = Literal["python", "command", "maths", "results", "summary"]


class Cell(NamedTuple):
    """An arm at one position of the sweep. Without arms the name is empty; without a sweep the position is 0."""

    arm: str
    position: int


class Printed(NamedTuple):
    """A cell of a paper's table. `rounding` is half a unit of its last digit; `sd_rounding` likewise."""

    mean: float
    sd: float
    n: int
    rounding: float
    sd_rounding: float


@dataclass(kw_only=True)
class Setup:
    """One experiment: what to run, and how to judge it."""

    check: str
    kind: Kind
    cells: dict[Cell, dict[str, Any]] = field(default_factory=dict)
    # The fewest and the most seeds, or None for an exact check.
    seeds: tuple[int, int] | None = None
    swept: str = ""
    sweep: tuple[float, ...] = ()
    rules: list[Rule] = field(default_factory=list)
    show: list[Expr] = field(default_factory=list)
    over: Over = "mean"
    unit: str = "seed"
    paired: bool = True
    exclusive: bool = False
    timeout: float = 600
    # What `results` and `summary` bring along: by arm, then seed or item, then metric; by arm, then metric.
    runs: dict[str, dict[str, dict[str, float]]] = field(default_factory=dict)
    printed: dict[str, dict[str, Printed]] = field(default_factory=dict)

    def identity(self) -> list[Any]:
        """All that can decide the verdict, apart from code and data."""
        cells = [(cell, sorted(arguments.items())) for cell, arguments in sorted(self.cells.items())]
        rules = sorted(repr((str(r.quantity), r.above, r.below, r.closed, r.position)) for r in self.rules)
        how = [self.seeds, self.sweep, self.over, self.unit, self.paired, self.exclusive]
        return [self.check, cells, rules, how]


class Control(NamedTuple):
    setup: Setup
    known: Verdict
    changes: str


class Variation(NamedTuple):
    """One value of one assumption. The main value's `setup` is the claim's own."""

    assumption: str
    value: str
    setup: Setup


@dataclass(kw_only=True)
class Claim:
    id: str
    paper: str
    group: str
    case: dict[str, str]
    path: str
    text: str
    # The file's keys, with the profile's overrides applied.
    file: ClaimFile
    setup: Setup
    control: Control | None
    variations: list[Variation]
    # Ids, filled in once every claim is known.
    requires: list[str] = field(default_factory=list)

    @cached_property
    def fingerprint(self) -> str:
        """A digest of the rule and set-up. Wording, `show` and `timeout` are no part of it."""
        control = self.control and [self.control.known, self.control.setup.identity()]
        varied = [variation.setup.identity() for variation in self.variations]
        return digest([self.file.by, self.setup.identity(), control, varied, sorted(self.file.requires)])[:12]
