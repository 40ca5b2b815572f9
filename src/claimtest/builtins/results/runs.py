"""From a table and a claim's keys to its runs, with everything refused that would make them doubtful."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from claimtest.builtins.results import soundness
from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.columns import OTHER, Indices, Labels
from claimtest.builtins.results.grouping import NO_RUN, Runs
from claimtest.builtins.results.numbers import Numbers
from claimtest.builtins.results.selection import (
    NO_ARM,
    Filters,
    Selection,
    apply_where,
    apply_without,
    assign_arms,
)
from claimtest.builtins.results.table import ABSENT, RunTable
from claimtest.readers.names import quoted, rule_name

_NO_LABEL = ("", "-", "n_a", "nan", "null")


class KeyColumns(NamedTuple):
    """The columns that a claim names, by their number. `task`, `cluster` and `step` have one or none."""

    arm: int | None
    task: list[int]
    seed: list[int]
    item: list[int]
    cluster: list[int]
    step: list[int]
    where: Filters
    without: list[Filters]

    @property
    def ids(self) -> list[int]:
        return list(dict.fromkeys([*self.task, *self.seed, *self.item]))

    @property
    def named(self) -> list[int | None]:
        others = [
            *self.cluster,
            *self.step,
            *self.where,
            *(column for entry in self.without for column in entry),
        ]
        return [self.arm, *self.ids, *others]


def find_columns(table: RunTable, given: ResultsArguments) -> KeyColumns:
    """A column that is missing is reported, and is `ABSENT`."""

    def find(role: str, *names: str) -> list[int]:
        return [table.column(name, role) for name in names if name]

    return KeyColumns(
        arm=table.column(given.arm_column, "the arms") if given.arm_column else None,
        task=find("the tasks", given.task_column),
        seed=find("the seeds or items", *given.seed_column),
        item=find("the seeds or items", *given.unit_column),
        cluster=find("the clusters", given.cluster_column),
        step=find("the steps", given.step_column),
        where={table.column(name, "`where`"): values for name, values in given.where.items()},
        without=[
            {table.column(name, "`without`"): v for name, v in entry.items()} for entry in given.without
        ],
    )


def find_runs(
    table: RunTable,
    numbers: Numbers,
    given: ResultsArguments,
    keys: KeyColumns,
    arms: list[str],
    metrics: list[int],
) -> Runs:
    """The runs of `arms`. Problems are left in `table`, unless they are such that nothing can go on."""
    if ABSENT in keys.named:
        table.raise_problems()
    table.naming = [column for column in (keys.arm, *keys.ids, *keys.step) if column is not None]
    selection = apply_where(table, numbers, keys.where, keys.arm)
    left_out = apply_without(table, numbers, keys.without)
    rows = selection.rows[~left_out[selection.rows]]
    arm_of = np.zeros(len(table), np.int32) if keys.arm is None else assign_arms(table, rows, keys.arm, arms)
    rows = rows[arm_of[rows] != NO_ARM]
    is_sure = selection.is_sure(rows)
    labelled = _with_labels(table, rows[is_sure], [*keys.ids, *keys.cluster])
    runs = Runs(table, labelled, arms or [""], arm_of, table.ids(*keys.ids))
    if not len(labelled):
        if not table.problems:
            table.report(None, "`without` leaves no row")
        table.raise_problems()
    _refuse_doubtful(runs, rows[~is_sure], selection, keys.step, metrics)
    if len(dropped := selection.rows[left_out[selection.rows] & (arm_of[selection.rows] != NO_ARM)]):
        table.notes.append(f"`without` leaves out rows of {runs.named(dropped)}.")
    if not given.pick:
        _refuse_repeats(runs, keys.ids)
    for column in sorted({0, *keys.ids} - {keys.arm, *keys.where}):
        soundness.refuse_summaries(runs, column, identifies=column in keys.ids, items=column not in keys.seed)
    soundness.refuse_unusual(runs, {*keys.where})
    if keys.seed:
        soundness.note_failures(runs, {*keys.where})
        seeds = table.ids(*keys.task, *keys.seed)
        soundness.find_lost_runs(runs, seeds, selection.matches, {keys.arm, *keys.ids}, ~left_out)
    return _on_common_tasks(runs, table.ids(*keys.task)) if given.common_tasks else runs


def _with_labels(table: RunTable, rows: Indices, columns: list[int]) -> Indices:
    for column in columns:
        lacking = table.once(_lacks_label, column)[rows]

        def message(row: int, column: int = column) -> str:
            label = table.cell(row, column)
            return f"{table.heading(column)} is {quoted([label]) if label else 'empty'}; each row needs one"

        table.report_each(rows[lacking], message)
        rows = rows[~lacking]
    return rows


def _lacks_label(table: RunTable, column: int) -> Indices:
    cells = table.columns[column]
    lacking = cells.forms == OTHER
    labels = map(cells.text, np.flatnonzero(lacking).tolist())
    lacking[lacking] = [not label[-1:].isdigit() and rule_name(label) in _NO_LABEL for label in labels]
    return lacking[cells.codes]


def _refuse_doubtful(
    runs: Runs, rows: Indices, selection: Selection, step: list[int], metrics: list[int]
) -> None:
    """`where` may leave out a row whose cell is damaged only if that loses no run, and no logged step of one."""
    if not len(rows):
        return
    table = runs.table
    is_lost = runs.run_of(rows) == NO_RUN
    if step:
        steps = table.ids(*step)
        sure, doubtful = (
            runs.keys(each) * len(steps.names) + steps.codes[each] for each in (runs.rows, rows)
        )
        is_logged = np.any([table.columns[column].is_filled(rows) for column in metrics], axis=0)
        is_lost |= is_logged & ~np.isin(doubtful, sure)
    table.report_each(
        rows[is_lost],
        lambda row: f"{selection.doubt(table, row)}, so `where` cannot tell whether this run belongs",
    )


def _refuse_repeats(runs: Runs, id_columns: list[int]) -> None:
    if len(runs.heads) == len(runs.rows):
        return
    table = runs.table
    firsts = runs.heads[runs.run_of(runs.rows)]

    def message(again: int) -> str:
        first, arm = firsts[np.searchsorted(runs.rows, again)], runs.arms[runs.arm_of[again]]
        label = "/".join(table.cell(again, column) for column in id_columns)
        of_arm = f" of `{arm}`" if arm else ""
        found = (
            f"{quoted([runs.ids.heading])} {quoted([label])}{of_arm} is already {table.place(first, again)}"
        )
        differing = [
            h for i, h in enumerate(table.headings) if h and table.cell(first, i) != table.cell(again, i)
        ]
        if not differing:
            return f"{found}; delete one of the two rows"
        if steps := [heading for heading in differing if soundness.is_step(heading)]:
            remedy = f"choose a row of each run with `step_column: {steps[0]}` and `pick`, or with `where`"
        else:
            remedy = "tell them apart with `where`" if arm else "tell them apart with `where` or `arm_column`"
        return f"{found}; the rows differ in {quoted(differing, 5)}: {remedy}"

    table.report_each(runs.rows[firsts != runs.rows], message)


def _on_common_tasks(runs: Runs, tasks: Labels) -> Runs:
    having = [
        np.isin(np.arange(len(tasks.names)), tasks.codes[runs.heads[each]]) for each in runs.by_arm.values()
    ]
    is_common = np.all(having, axis=0)
    if not is_common.any():
        runs.table.report(None, "the arms have no task in common")
        runs.table.raise_problems()
    if len(others := np.flatnonzero(np.any(having, axis=0) & ~is_common)):
        names = quoted(tasks.names[code] for code in others)
        runs.table.notes.append(f"Tasks that not every arm has are left out: {names}.")
    return replace(runs, rows=runs.rows[is_common[tasks.codes[runs.rows]]])
