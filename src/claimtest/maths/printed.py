"""The `with` of an `arithmetic` claim: numbers as a paper prints them, and a formula on them."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from claimtest.errors import choose
from claimtest.maths.reader import Path, Reader
from claimtest.maths.shapes import described
from claimtest.maths.syntax import MathsError, Tree, canonical, parse, quoted, tidy

MAX_VALUES = 200

_NUMBER = re.compile(
    r"(?P<sign>[-+]?) ?(?P<digits>[0-9., ']*[0-9])"
    r"(?:(?:[eE]| ?[×x*·] ?10 ?(?:\^|\*\*))(?P<power>[-+]?[0-9]{1,2}))? ?(?P<unit>\\?%|[×x])?"
)
_POINT = re.compile(r"([1-9][0-9]{0,2}(?P<mark>[, '])[0-9]{3}((?P=mark)[0-9]{3})*|[0-9]*)(\.[0-9]+)?")
_COMMA = re.compile(r"([1-9][0-9]{0,2}(?P<mark>[. '])[0-9]{3}((?P=mark)[0-9]{3})*|[0-9]+),[0-9]+")


@dataclass(frozen=True)
class Printed:
    """A printed number, which stands for anything within `slack` of `value`. `%` is not yet applied."""

    text: str
    value: Fraction
    slack: Fraction
    percent: bool
    maybe_count: bool
    decimal_comma: bool


@dataclass(frozen=True)
class Arithmetic:
    values: dict[str, Printed | list[Printed]]
    formula: Tree
    reported: Printed

    def numbers(self) -> dict[str, Printed]:
        """Every value under a label of its own: `a`, `scores[0]`."""
        labelled: dict[str, Printed] = {}
        for name, value in self.values.items():
            if isinstance(value, list):
                labelled |= {f"{name}[{i}]": number for i, number in enumerate(value)}
            else:
                labelled[name] = value
        return labelled


def read_number(given: Any) -> Printed:
    """Read `3.10`, `−0.4`, `76.3 %`, `12,345.6`, `3,08`, `1.2e-3`, `1.2 × 10⁻³` or `2.5×`."""
    text = tidy(given[:200]).replace("’", "'") if isinstance(given, str) else str(given or "")
    match = _NUMBER.fullmatch(text) if len(text) <= 60 else None
    digits = match["digits"] if match else ""
    comma = not _POINT.fullmatch(digits)
    if not match or (comma and not _COMMA.fullmatch(digits)):
        advice = "give the mean alone" if re.search(r"±|\+/?-", text) else "leave out units and words"
        raise MathsError(f"{quoted(text)} is not a number such as `3.08`, `39.01%` or `1.2e6`; {advice}")
    whole, _, decimals = digits.partition("," if comma else ".")
    last_place = Fraction(10) ** (int(match["power"] or 0) - len(decimals))
    value = int(match["sign"] + re.sub("[^0-9]", "", whole) + decimals) * last_place
    count = not (decimals or match["power"] or match["unit"])
    return Printed(text, value, last_place / 2, "%" in text, count, comma)


def read_arithmetic(reader: Reader, arguments: dict[str, Any]) -> Arithmetic:
    """Read `arguments`; the result means something only if the reader has no faults afterwards."""
    reader.keys(arguments, (), ("values", "formula", "reported"), ("exact", "rounded"))
    seen: dict[Path, Printed] = {}

    def number(given: Any, path: Path, name: str = "") -> Any:
        with reader.at(*path):
            read = seen[path] = read_number(given)
            if name in exact:
                return replace(read, slack=Fraction(0), maybe_count=False)
            return replace(read, maybe_count=False) if name in rounded else read

    declared = reader.declare(arguments, "values", "{before: 3.08, after: 1.88}")
    exact, rounded = (_names(reader, arguments, key) for key in ("exact", "rounded"))
    for name in sorted(exact & rounded):
        reader.fault(("rounded",), f"`{name}` cannot be both exact and rounded")
    values: dict[str, Printed | list[Printed]] = {}
    for name, path, given in declared:
        if isinstance(given, list) and 0 < len(given) <= MAX_VALUES:
            values[name] = [number(item, (*path, i), name) for i, item in enumerate(given)]
            reader.shapes.names[name] = (len(given),)
        elif isinstance(given, list):
            reader.fault(path, f"a list holds 1 to {MAX_VALUES} numbers")
        else:
            values[name] = number(given, path, name)
            reader.shapes.names[name] = ()
    if len(seen) > MAX_VALUES:
        reader.fault(("values",), f"there are {len(seen):,} values; the limit is {MAX_VALUES}")
    reported: Any = number(arguments["reported"], ("reported",)) if "reported" in arguments else None

    if commas := [read.text for read in seen.values() if read.decimal_comma]:
        for path, read in seen.items():
            if re.fullmatch(r"\D*[1-9]\d{0,2}[,.]\d{3}(\D.*)?", read.text):
                reader.fault(
                    path,
                    f"{quoted(read.text)} is ambiguous beside the decimal comma in {quoted(commas[0])}; "
                    "write every number with a decimal point",
                )
    formula: Any = (
        reader.parsed(arguments["formula"], ("formula",), parse) if "formula" in arguments else None
    )
    if shape := reader.shape(formula, ("formula",)):
        reader.fault(("formula",), f"the formula must give one number, but has {described(shape)}")
    return Arithmetic(values, formula, reported)


def _names(reader: Reader, arguments: dict[str, Any], key: str) -> set[str]:
    given = arguments.get(key) or []
    names = {canonical(str(name)[:200]) for name in (given if isinstance(given, list) else [given])}
    for name in sorted(names - set(reader.declared))[:20]:
        reader.fault((key,), f"{quoted(name)} is not one of `values`{choose(name, reader.declared)}")
    return names
