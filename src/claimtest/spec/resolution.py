"""One claim file, for one profile, to its claims: a case each, with control and assumptions."""

import math
from itertools import product
from typing import Any

from claimtest.builtins import formulas
from claimtest.documents import resolve, typed
from claimtest.errors import Fault, choose
from claimtest.rules import Num, Rule, RuleError, Swept, metrics
from claimtest.sources import Sources
from claimtest.spec import checks, commands, comparisons, reported
from claimtest.spec.checks import label
from claimtest.spec.claims import Cell, Claim, Control, Kind, Setup, Variation
from claimtest.spec.files import ClaimFile, Conditions, ControlFile, Overrides, Profile, SeedRange
from claimtest.spec.layers import KeyPath, Layers

MAX_CASES = 1_000
MAX_CONDITIONS = 20_000

_RUNS_NOTHING = ("seeds", "sweep", "exclusive")
_UNUSED: dict[Kind, tuple[str, ...]] = {
    "maths": (*_RUNS_NOTHING, "holds_if", "show", "arms", "over", "unit", "paired"),
    "results": (*_RUNS_NOTHING, "arms"),
    "summary": (*_RUNS_NOTHING, "over", "unit"),
}


class Resolver:
    """Gathers `faults` as it goes. `broken` names the keys that failed validation, on which nothing is built."""

    def __init__(self, written: ClaimFile, profile: Profile, sources: Sources, broken: set[str]) -> None:
        self.faults: list[Fault] = []
        self.sources, self.broken = sources, broken
        overrides = written.profiles.get(profile, Overrides())
        self._overridden, self._prefix = overrides.model_fields_set, ("profiles", profile)
        self.file = written.model_copy(update={key: getattr(overrides, key) for key in self._overridden})
        self.conditions: list[tuple[KeyPath, Conditions]] = [((), written), (self._prefix, overrides)]
        self.controls: list[tuple[KeyPath, ControlFile]] = [
            ((*path, "control"), part.control)
            for path, part in (((), written), (self._prefix, overrides))
            if part.control
        ]
        self.arms = list(written.arms | overrides.arms) or [""]
        self.kind = checks.BUILT_IN.get(written.check, "python")
        self.signature = None
        self._rules: dict[tuple[object, ...], list[Rule]] = {}
        if self.kind == "python" and "check" not in broken:
            try:
                self.signature = checks.find_function(written.check, sources)[1]
            except checks.UnknownCheckError as error:
                self.faults.append(Fault(("check",), str(error)))
                self.broken = broken | {"check"}

    def at(self, key: str, *rest: str | int) -> KeyPath:
        """Where the value of `key` that is in force was written."""
        return (*self._prefix, key, *rest) if key in self._overridden else (key, *rest)

    def refuse(self, key: str, message: str, *rest: str | int) -> None:
        self.faults.append(Fault(self.at(key, *rest), message))

    def claims(self, paper: str, name: str, path: str, text: str) -> list[Claim]:
        if not self._keys_agree():
            return []
        file, found = self.file, []
        for values in product(*file.for_each.values()):
            case = dict(zip(file.for_each, values, strict=True))
            labels = {key: label(value) for key, value in case.items()}
            suffix = f"[{','.join(f'{key}={value}' for key, value in labels.items())}]" if case else ""
            setup = self._setup(case, {})
            found.append(
                Claim(
                    id=f"{paper}/{name}{suffix}",
                    paper=paper,
                    group=f"{paper}/{name}",
                    case=labels,
                    path=path,
                    text=text,
                    file=file,
                    setup=setup,
                    control=self._control(case, setup),
                    variations=self._variations(case, setup),
                )
            )
        return found

    def _keys_agree(self) -> bool:
        """Check the keys against each other; False if the claim cannot be expanded at all."""
        file = self.file
        for key in _UNUSED.get(self.kind, ()):
            if getattr(file, key) != ClaimFile.model_fields[key].default:
                self.refuse(key, f"the built-in `{file.check}` has no use for `{key}`; remove it")
        if self.kind != "maths" and not file.holds_if and not self.broken & {"holds_if", "check"}:
            self.refuse(
                "check", "`holds_if` is missing: say what must hold, as in `holds_if: accuracy > 0.9`"
            )
        runs = self.kind in ("python", "command")
        if (
            runs
            and not file.seeds
            and file.unit == "seed"
            and file.over != "mean"
            and "seeds" not in self.broken
        ):
            self.refuse("over", f"`over: {file.over}` needs `seeds`")
        if file.unit == "item" and file.seeds and file.seeds.min < file.seeds.max:
            self.refuse("seeds", "with `unit: item` more seeds do not narrow the interval; give one count")
        if not file.paired and file.over in ("every", "some"):
            self.refuse(
                "paired", f"`over: {file.over}` judges each seed by itself, so the arms must be paired"
            )
        varied: dict[str, str] = {}
        for key in ("sweep", "for_each", "assumptions"):
            for name, values in getattr(file, key).items():
                if varied.setdefault(name, key) != key:
                    self.refuse(key, f"`{name}` is already varied under `{varied[name]}`", name)
                if len({label(resolve(value) if key == "sweep" else value) for value in values}) < len(
                    values
                ):
                    self.refuse(key, f"`{name}` has the same value twice", name)
                if len(values) < 2 and key != "for_each":
                    self.refuse(key, f"`{name}` needs two values or more", name)
                if all(name in self._arm(arm, self.conditions).merged() for arm in self.arms):
                    self.refuse(key, f"every arm sets `{name}` itself, so varying it changes nothing", name)
        swept = [resolve(value) for values in file.sweep.values() for value in values]
        cases = math.prod(map(len, file.for_each.values()))
        conditions = (
            cases * len(self.arms) * len(swept or [0]) * (1 + sum(map(len, file.assumptions.values())))
        )
        if len(file.sweep) > 1 or not all(type(v) in (int, float) and math.isfinite(v) for v in swept):
            self.refuse(
                "sweep", "`sweep` takes one argument, with numbers; for others use `for_each` or `arms`"
            )
        elif cases > MAX_CASES or conditions > MAX_CONDITIONS:
            self.refuse(
                "for_each", f"more than the limit of {MAX_CASES:,} cases or {MAX_CONDITIONS:,} conditions"
            )
        else:
            return True
        return False

    def _arm(self, arm: str, parts: list[tuple[KeyPath, Conditions]]) -> Layers:
        return Layers(tuple(((*path, "arms", arm), part.arms.get(arm) or {}) for path, part in parts))

    def _varied(self, layers: Layers, key: str, values: dict[str, Any]) -> Layers:
        if self.kind == "results":
            # A name that is no argument of `results` is a column to filter by.
            own = {
                name: value
                for name, value in values.items()
                if name in reported.ResultsArguments.model_fields
            }
            filters = {name: value for name, value in values.items() if name not in own}
            values = own | ({"where": filters} if filters else {})
        return layers.under(self.at(key), values)

    def _setup(self, case: dict[str, Any], assumed: dict[str, Any], *, control: bool = False) -> Setup:
        file, extra = self.file, list(self.controls) if control else []
        seeds: SeedRange | None = next((part.seeds for _, part in reversed(extra) if part.seeds), file.seeds)
        swept, values = next(iter(file.sweep.items()), ("", []))
        setup = Setup(
            check=file.check,
            kind=self.kind,
            seeds=(seeds.min, seeds.max) if seeds else None,
            swept=swept,
            sweep=tuple(float(resolve(value)) for value in values),
            over=file.over,
            unit=file.unit,
            paired=file.paired and self.kind != "summary",
            exclusive=file.exclusive,
            timeout=file.timeout,
        )
        main = not control and not assumed
        self._read_rules(setup, case, shown=main)
        base = Layers(tuple(((*path, "with"), part.arguments) for path, part in self.conditions))
        base = self._varied(base, "assumptions", {k: v[0] for k, v in file.assumptions.items()} | assumed)
        base = self._varied(base, "for_each", case)
        overriding = Layers(tuple(((*path, "with"), part.arguments) for path, part in extra))
        # An arm that no rule names is there to be looked at, which needs no control and no variation.
        judged = {metric.arm for rule in setup.rules for metric in metrics(rule.quantity)} & set(self.arms)
        cells = {
            Cell(arm, position): base.under(self.at("sweep"), {swept: value} if swept else {})
            + overriding
            + self._arm(arm, [*self.conditions, *extra])
            for arm in self.arms
            if main or arm in judged or not judged
            for position, value in enumerate(values or [None])
        }
        if not self.broken & {"with", "arms", "sweep", "for_each", "assumptions", "check"}:
            self._read_arguments(setup, cells)
        return setup

    def _read_rules(self, setup: Setup, case: dict[str, Any], *, shown: bool) -> None:
        numbers = {key: resolve(value) for key, value in case.items()}
        names: dict[str, Num | Swept] = {
            k: Num(float(v)) for k, v in numbers.items() if type(v) in (int, float)
        }
        names |= {setup.swept: Swept(setup.swept)} if setup.swept else {}
        unnamed = (
            self.kind in ("results", "summary")
            or self.broken & {"arms"}
            or ("check" in self.broken and self.arms == [""])
        )
        arms = None if unnamed else self.arms
        for key in ("holds_if", "show")[: 1 + shown] if "sweep" not in self.broken else ():
            for index, text in enumerate(getattr(self.file, key)):
                try:
                    if key == "show":
                        setup.show.append(comparisons.read_shown(text, setup, arms, names))
                    else:
                        # A control and the variations share the claim's rules.
                        known = (text, *names.values(), setup.seeds is None)
                        if known not in self._rules:
                            self._rules[known] = comparisons.read_rule(text, setup, arms, names)
                        setup.rules += self._rules[known]
                except RuleError as error:
                    self.refuse(key, f"`{' '.join(text.split())[:120]}`: {error}", index)

    def _read_arguments(self, setup: Setup, cells: dict[Cell, Layers]) -> None:
        root = self.sources.root
        for cell, layers in cells.items():
            if self.kind == "python":
                setup.cells[cell] = checks.python_arguments(layers, self.signature, self.faults)
            elif self.kind == "command":
                setup.cells[cell] = commands.command_arguments(layers, root, self.faults)
            else:
                setup.cells[cell] = typed(layers.merged(deep=True))
        first, layers = next(iter(cells.items()))
        if self.kind == "maths":
            self.faults += [
                layers.fault(*fault) for fault in formulas.validate(setup.check, setup.cells[first])
            ]
        elif self.kind == "results":
            reported.read_results(setup, layers, root, self.faults)
        elif self.kind == "summary":
            reported.read_summary(setup, {cell.arm: layers for cell, layers in cells.items()}, self.faults)

    def _control(self, case: dict[str, Any], main: Setup) -> Control | None:
        if not self.controls:
            return None
        changes = []
        for path, part in self.controls:
            for arm in part.arms.keys() - {*self.arms} if "arms" not in self.broken else ():
                hint = choose(arm, filter(None, self.arms)) or "; the claim has no `arms`"
                self.faults.append(Fault((*path, "arms", arm), f"unknown arm `{arm}`{hint}"))
            for prefix, arguments in (
                ("", part.arguments),
                *((f"{arm}: ", a) for arm, a in part.arms.items()),
            ):
                changes += [f"{prefix}{key} = {label(value)}" for key, value in (arguments or {}).items()]
        known = next((part.verdict for _, part in reversed(self.controls) if part.verdict), None)
        setup = self._setup(case, {}, control=True)
        if known is None:
            self.refuse("control", "the control needs its known `verdict`: supported or refuted")
        elif not self.faults and not changes:
            self.refuse("control", "the control changes no argument, so it only repeats the claim")
        elif not self.faults and not case and setup.cells and setup.cells.items() <= main.cells.items():
            self.refuse(
                "control", "the control runs the very trials of the claim; does an arm override its `with`?"
            )
        return Control(setup, known or "refuted", "; ".join(changes))

    def _variations(self, case: dict[str, Any], main: Setup) -> list[Variation]:
        return [
            Variation(name, label(value), self._setup(case, {name: value}) if index else main)
            for name, values in self.file.assumptions.items()
            for index, value in enumerate(values)
        ]
