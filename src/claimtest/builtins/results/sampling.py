"""The measured runs as the judge takes them, and as the report lists them."""

from typing import Any

import numpy as np

from claimtest.builtins.results.columns import Indices, Labels, first_of_each
from claimtest.builtins.results.measuring import Measured
from claimtest.model.setup import Setup
from claimtest.plugins import Sample
from claimtest.readers.names import quoted

MAX_RAW_ROWS = 100_000


def sample_of(measured: Measured, setup: Setup) -> Sample:
    """Paired arms are matched by seed or item, not by their order in the file."""
    runs, keys, table = measured.runs, measured.keys, measured.runs.table
    units = table.ids(*keys.item or keys.seed or keys.task)
    # By arm, its runs as (rows of the sample, seeds of an item).
    grids = {arm: members[:, None] for arm, members in runs.by_arm.items()}
    if keys.item and keys.seed:
        grids = {arm: _by_item_and_seed(measured, members) for arm, members in runs.by_arm.items()}
    if keys.cluster:
        _require_one_cluster(measured, units, table.ids(*keys.cluster))
    table.raise_problems()
    if setup.paired and not keys.task:
        positions = np.zeros(len(units.names), int)
        first = next(iter(grids.values()))
        positions[units.codes[runs.heads[first[:, 0]]]] = np.arange(len(first))
        grids = {
            arm: grid[np.argsort(positions[units.codes[runs.heads[grid[:, 0]]]])]
            for arm, grid in grids.items()
        }

    def by_arm(labels: Labels) -> dict[str, list[str]]:
        # For all rows at once, this is quicker than `labels.of`.
        names = np.array(labels.names, object)
        return {arm: names[labels.codes[runs.heads[grid[:, 0]]]].tolist() for arm, grid in grids.items()}

    values = {metric: measured.values[metric.name][grids[metric.arm]] for metric in setup.metrics}
    columns = {metric: each.mean(axis=1, keepdims=True) for metric, each in values.items()}
    return Sample(
        by_arm(units) if keys.seed or keys.item else {arm: ["0"] * len(grid) for arm, grid in grids.items()},
        columns,
        differing=next((metric for metric, column in columns.items() if (column != column[0]).any()), None),
        percent={metric for metric in columns if metric.name in measured.percent},
        notes=table.notes,
        clusters=by_arm(table.ids(*keys.cluster)) if keys.cluster else {},
        tasks=by_arm(table.ids(*keys.task)) if keys.task else {},
        by_seed=values if keys.item and keys.seed else {},
        histories={
            metric: [measured.histories[metric.name][run] for run in grids[metric.arm][:, 0]]
            for metric in (setup.metrics if measured.histories else ())
        },
        step_name=table.headings[keys.step[0]] if keys.step else "step",
    )


def _by_item_and_seed(measured: Measured, members: Indices) -> Indices:
    runs, table = measured.runs, measured.runs.table
    items, seeds, heads = table.ids(*measured.keys.item), table.ids(*measured.keys.seed), runs.heads[members]
    item_codes, rows = np.unique(items.codes[heads], return_inverse=True)
    seed_codes, columns = np.unique(seeds.codes[heads], return_inverse=True)
    if len(short := np.flatnonzero(np.bincount(columns) < len(item_codes))):
        for column in short[:20]:
            own = heads[columns == column]
            missing = quoted(items.names[code] for code in np.setdiff1d(item_codes, items.codes[own]))
            message = f"{runs.named(own[:1], seeds)} has no row for {quoted([items.heading])} {missing}"
            table.report(
                own[-1], f"{message}; add what is missing, or leave the run or the items out under `without`"
            )
        return members[:, None]
    grid = np.zeros((len(item_codes), len(seed_codes)), int)
    grid[rows, columns] = members
    return grid


def _require_one_cluster(measured: Measured, items: Labels, clusters: Labels) -> None:
    rows, table = measured.runs.rows, measured.runs.table
    firsts, first_with = first_of_each(items.codes[rows], rows), np.zeros(len(items.names), int)
    first_with[items.codes[firsts]] = firsts

    def message(row: int) -> str:
        first = first_with[items.codes[row]]
        return (
            f"{quoted([items.heading])} {quoted([items.at(row)])} has {quoted([clusters.heading])} "
            f"{quoted([clusters.at(row)])} here but {quoted([clusters.at(first)])} {table.place(first, row)}; "
            "if items are numbered within each cluster, list both columns under `unit_column`"
        )

    table.report_each(rows[clusters.codes[rows] != clusters.codes[first_with[items.codes[rows]]]], message)


def raw_rows(measured: Measured) -> list[tuple[dict[str, str], dict[str, Any]]]:
    """The numbers that the report lists: each run's labels, and then its values with the steps that they are from."""
    runs, keys, table = measured.runs, measured.keys, measured.runs.table
    if len(runs.heads) > MAX_RAW_ROWS:
        table.notes.append(
            f"The report lists no raw numbers, since there are over {MAX_RAW_ROWS:,} rows of them."
        )
        return []
    roles = {"task": keys.task, "seed": keys.seed, "cluster": keys.cluster, "item": keys.item}
    labels = {role: table.ids(*columns).of(runs.heads) for role, columns in roles.items() if columns}
    values = {name: each.tolist() for name, each in measured.values.items()}
    values |= {
        f"step of {name}": [f"{step:.15g}" for step in steps] for name, steps in measured.steps.items()
    }
    return [
        (
            {"arm": arm} | {role: each[run] for role, each in labels.items()},
            {name: each[run] for name, each in values.items()},
        )
        for arm, members in runs.by_arm.items()
        for run in members.tolist()
    ]
