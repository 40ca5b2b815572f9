"""A claim's rules, spelt out in the names of single cells. `other_rows` and its like give a rule for each."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from claimtest.builtins.table import lookup
from claimtest.builtins.table.arguments import TableArguments
from claimtest.builtins.table.lookup import Direction, Heading, MisfitError, NamedValue
from claimtest.model.rules import Expr, Metric, Rule, linear, metrics, substituted
from claimtest.model.rules.expansion import MAX_RULES
from claimtest.readers.manuscripts.model import PaperTable, TableColumn
from claimtest.readers.names import quoted

WILDCARDS: dict[str, Direction] = {
    "other_rows": "row",
    "every_row": "row",
    "other_columns": "column",
    "every_column": "column",
}


class CellFinder:
    """Gathers the `values` that the rules use, and the names that a wildcard `passed_over` as empty."""

    def __init__(self, parts: Sequence[PaperTable], given: TableArguments) -> None:
        self.parts, self.given = parts, given
        self.values: dict[Metric, NamedValue] = {}
        self.passed_over: dict[str, None] = {}

    def rules(self, written: list[Rule]) -> list[Rule]:
        """`written` are the rules of one comparison."""
        named, found = metrics(*(rule.quantity for rule in written)), []
        for rule in written:
            for quantity, chosen in self.expressions(rule.quantity, named):
                text = rule.text
                for wildcard, heading in chosen.items():
                    text = re.sub(rf"\b{wildcard}\b", heading.name, text)
                found.append(replace(rule, quantity=quantity, text=text))
        if len(found) > MAX_RULES:
            raise MisfitError(f"stands for more than the limit of {MAX_RULES} rules")
        return found

    def expressions(self, expr: Expr, named: Sequence[Metric]) -> list[tuple[Expr, dict[str, Heading]]]:
        """Each reading of `expr`, with what its wildcards stand for. The `named` cells are not among the others."""
        names = {metric: self._aliased(metric) for metric in metrics(expr)}
        wildcards = list(dict.fromkeys(w for name in names.values() for w in _words(name) if w in WILDCARDS))
        parts = [self._part([*names.values()])] if wildcards else self.parts
        choices = [self._choices(parts[0], wildcard, [*map(self._aliased, named)]) for wildcard in wildcards]
        found = []
        for choice in product(*choices):
            chosen = dict(zip(wildcards, choice, strict=True))
            values = {metric: self._value(parts, name, chosen) for metric, name in names.items()}
            if len(used := {metric: value for metric, value in values.items() if value}) < len(values):
                continue
            spelt = substituted(expr, {metric: value.metric for metric, value in used.items()})
            if linear(spelt)[0]:
                self._keep(list(used.values()))
                found.append((spelt, chosen))
            if len(found) > MAX_RULES:
                break
        if not found:
            raise MisfitError("leaves no cells to compare" if wildcards else "compares a cell with itself")
        return found

    def _keep(self, values: list[NamedValue]) -> None:
        for value in values:
            if (other := self.values.setdefault(value.metric, value).table) is not value.table:
                raise MisfitError(
                    f"`{value.metric}` fits tables {other.key} and {value.table.key}; choose one"
                )

    def _aliased(self, metric: Metric) -> Metric:
        return Metric(*(self.given.names.get(word, word) for word in _words(metric)))

    def _part(self, names: list[Metric]) -> PaperTable:
        """The one grid that a rule with a wildcard is about."""
        words = [word for name in names for word in _words(name) if word not in WILDCARDS]
        fitting = [
            table
            for table in self.parts
            if all(
                any(lookup.matching(table, direction, word) for direction in lookup.DIRECTIONS)
                for word in words
            )
        ]
        if fitting[1:]:
            keys = quoted(table.key for table in fitting)
            raise MisfitError(f"fits the parts {keys}; choose one, as in `table: {fitting[0].key}`")
        return (fitting or self.parts)[0]

    def _choices(self, table: PaperTable, wildcard: str, named: list[Metric]) -> list[Heading]:
        direction = WILDCARDS[wildcard]
        left_out = [found for word in self.given.without for found in lookup.matching(table, direction, word)]
        for name in named if wildcard.startswith("other") else ():
            left_out += filter(None, [_crossing([table], name, {})[1].get(direction)])
        # A column's own name leaves out each of the values that its cells hold.
        names = {heading.name for heading in left_out}
        found = [h for h in lookup.headings(table, direction) if not names & {h.name, h.line.name}]
        arrows = {h.line.better: h.name for h in found if isinstance(h.line, TableColumn)}
        if "higher" in arrows and "lower" in arrows:
            raise MisfitError(
                f"`{wildcard}` takes in `{arrows['higher']}`, where higher is better, and `{arrows['lower']}`, "
                "where lower is; leave one kind out with `without`, and give it a claim of its own"
            )
        return found

    def _value(
        self, parts: Sequence[PaperTable], name: Metric, chosen: dict[str, Heading]
    ) -> NamedValue | None:
        """None where a wildcard meets a cell that plainly holds no number."""
        table, crossing = _crossing(parts, name, chosen)
        row, column = crossing["row"], crossing["column"]
        if not WILDCARDS.keys() & _words(name):
            return lookup.value_at(table, row, column)
        cell = lookup.cell_at(table, row, column)
        if cell is None or not re.search(r"[\d∞]", cell.text):
            self.passed_over[str(Metric(row.name, column.name))] = None
            return None
        try:
            return lookup.value_at(table, row, column)
        except MisfitError as error:
            raise MisfitError(f"{error}; to leave it out, list its row or column under `without`") from None


def _words(metric: Metric) -> tuple[str, str]:
    return metric.arm, metric.name


def _crossing(
    parts: Sequence[PaperTable], name: Metric, chosen: dict[str, Heading]
) -> tuple[PaperTable, dict[Direction, Heading]]:
    """The row and the column that a name gives. One whose wildcard is not `chosen` yet is left out."""
    if not WILDCARDS.keys() & _words(name):
        table, row, column = lookup.find_cell(parts, name)
        return table, {"row": row, "column": column}
    is_turned = WILDCARDS.get(name.arm) == "column" or WILDCARDS.get(name.name) == "row"
    return parts[0], dict(_headings(parts[0], _words(name)[:: -1 if is_turned else 1], chosen))


def _headings(
    table: PaperTable, words: Sequence[str], chosen: dict[str, Heading]
) -> Iterator[tuple[Direction, Heading]]:
    for direction, word in zip(lookup.DIRECTIONS, words, strict=True):
        if WILDCARDS.get(word, direction) != direction:
            raise MisfitError(f"a cell needs a row and a column, and `{'.'.join(words)}` has no {direction}")
        if word in WILDCARDS:
            yield from [(direction, chosen[word])] if word in chosen else ()
        elif not (found := lookup.matching(table, direction, word)):
            raise MisfitError(lookup.unknown([table], [direction], word))
        elif found[1:]:
            raise MisfitError(
                f"`{word}` fits the {direction}s {quoted(h.name for h in found)}; name one of them"
            )
        else:
            yield direction, found[0]
