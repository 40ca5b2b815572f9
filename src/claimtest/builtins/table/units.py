"""Cells in different units, such as `86M` and `1.2B`. Percentages are left to the judge."""

from collections.abc import Sequence
from dataclasses import replace

from claimtest.builtins.table.lookup import MisfitError, NamedValue
from claimtest.model.rules import Binary, Expr, Metric, Num, Rule, linear, metrics, substituted

_COUNTS = {"k": 1e3, "K": 1e3, "M": 1e6, "B": 1e9, "G": 1e9, "T": 1e12}
_SECONDS = {"ns": 1e-9, "µs": 1e-6, "μs": 1e-6, "us": 1e-6, "ms": 1e-3, "s": 1.0, "min": 60.0, "h": 3600.0}


def in_one_unit(expr: Expr, values: dict[Metric, NamedValue]) -> Expr:
    """`expr` with a factor before each cell whose unit is larger than the smallest among them."""
    used = [values[metric] for metric in metrics(expr)]
    if not (differing := _differing(used)):
        return expr
    units = {named.value.unit for named in used}
    sizes = next((family for family in (_COUNTS, _SECONDS) if units <= family.keys()), None)
    if sizes is None:
        raise MisfitError(f"{differing}, and no factor between these units is certain")
    if linear(expr)[1]:
        raise MisfitError(f"{differing}, so a number beside them could be in either unit")
    smallest = min(sizes[unit] for unit in units)
    factors = {named.metric: round(sizes[named.value.unit] / smallest) for named in used}
    return substituted(expr, {m: Binary("*", Num(float(f)), m) for m, f in factors.items() if f != 1})


def rules_in_one_unit(rules: list[Rule], values: dict[Metric, NamedValue]) -> list[Rule]:
    """For the rules of one comparison. A number in it is in the cells' unit, so they must then share one."""
    used = [values[metric] for metric in metrics(*(rule.quantity for rule in rules))]
    bounds = [(end, rule) for rule in rules for end in (rule.above, rule.below) if end is not None]
    margin = max(abs(end - linear(rule.quantity)[1]) for end, rule in bounds)
    if margin and (differing := _differing(used)):
        raise MisfitError(f"{differing}, so the rule's {margin:g} could be in either unit")
    size = _COUNTS.get(used[0].value.unit)
    if size and margin >= size / 10 and margin > 100 * max(abs(named.value.number.value) for named in used):
        raise MisfitError(
            f"`{used[0].metric}` is {used[0].value.text}, and a rule's numbers are in the cell's own unit; "
            f"write {margin / size:g} for {margin:g}"
        )
    return [replace(rule, quantity=in_one_unit(rule.quantity, values)) for rule in rules]


def _differing(used: Sequence[NamedValue]) -> str:
    """Two cells whose units differ, in words; empty if there are none."""
    by_unit = {named.value.unit.replace("%", ""): named for named in used}
    both = [f"`{named.metric}` is {named.value.text}" for named in by_unit.values()]
    return " and ".join(both[:2]) if both[1:] else ""
