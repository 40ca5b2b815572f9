"""An inquiry's verdict with all that it has to show: estimates, figures, tables, logs and raw numbers."""

import sys
from pathlib import Path
from typing import Any

from claimtest import judge
from claimtest.api.inquiry import Inquiry
from claimtest.files import digest
from claimtest.results.model import Experiment, Figure, Formula, Log, Table
from claimtest.rules import Num
from claimtest.verdicts import Judgement

MAX_LOGS = 200


def without_paths(text: str, root: Path) -> str:
    """Reports are passed around, and reviewers are anonymous."""
    if "/" not in text:
        return text
    places = {sys.prefix: "<python>", sys.base_prefix: "<python>", f"{root}/": "", str(Path.home()): "~"}
    for place in sorted(places, key=len, reverse=True):
        text = text.replace(place, places[place]) if place.count("/") > 1 or place == "/root" else text
    return text


def experiment_of(
    inquiry: Inquiry, judgement: Judgement, root: Path, pictures: dict[str, bytes]
) -> Experiment:
    """The figures' bytes go into `pictures`, by their path in the report."""
    found = Experiment(**vars(judgement))
    found.reason = without_paths(found.reason, root)
    logs = [inquiry.log] if inquiry.log else []
    for cell, records in inquiry.records.items():
        logs += [
            (inquiry.label(cell, seed), r.output)
            for seed, r in zip(inquiry.seeds, records, strict=True)
            if r.output
        ]
    found.logs = [Log(trial=trial, text=without_paths(text, root)) for trial, text in logs[:MAX_LOGS]]
    if len(logs) > MAX_LOGS:
        found.notes = [*found.notes, f"The output of the first {MAX_LOGS} of {len(logs):,} trials is shown."]
    if inquiry.records:
        _attach(inquiry, found, pictures)
    found.measurements = _measurements(inquiry)
    if inquiry.sample:
        try:
            found.shown = judge.shown(inquiry.setup, inquiry.sample)
            found.curves = judge.curves(inquiry.setup, inquiry.sample)
        except judge.UnjudgeableError as error:
            found.notes = [*found.notes, f"Nothing under `show` is estimated. {error}"]
    return found


def _attach(inquiry: Inquiry, found: Experiment, pictures: dict[str, bytes]) -> None:
    """What several arms drew alike is shown once."""
    cells = inquiry.illustrated()
    figures: dict[str, Figure] = {}
    tables: dict[str, Table] = {}
    for cell in cells:
        record = inquiry.records[cell][0]
        finding = record.finding or {"maths": [], "tables": []}
        found.maths += [Formula(**formula) for formula in finding["maths"]]
        for name, caption, alt, webp in record.figures:
            pictures[path := f"figures/{digest(webp)[:20]}.webp"] = webp
            figures.setdefault(path, Figure(name=name, caption=caption, alt=alt, path=path)).arms.append(
                cell.arm
            )
        for table in (*finding["tables"], *record.tables):
            tables.setdefault(digest(table), Table(**table)).arms.append(cell.arm)
    found.figures, found.tables = list(figures.values()), list(tables.values())
    exhibits: list[Figure | Table] = [*found.figures, *found.tables]
    for exhibit in exhibits:
        exhibit.arms = [] if len(exhibit.arms) >= len(cells) else exhibit.arms


def _measurements(inquiry: Inquiry) -> Table | None:
    setup = inquiry.setup
    # What says which trial or item a row is, and then its metrics.
    rows: list[tuple[dict[str, str], dict[str, Any]]] = []
    for arm, units in setup.runs.items():
        rows += [({"arm": arm, setup.unit: unit}, numbers) for unit, numbers in units.items()]
    for arm, printed in setup.printed.items():
        rows += [
            ({"arm": arm, "metric": name}, {"mean": p.mean, "sd": p.sd, "n": p.n})
            for name, p in printed.items()
        ]
    for cell, records in inquiry.records.items() if setup.kind != "maths" else ():
        swept = {setup.swept: str(Num(setup.sweep[cell.position]))} if setup.sweep else {}
        for seed, record in zip(inquiry.seeds, records, strict=True):
            trial = {"arm": cell.arm, **swept, "seed": str(seed)}
            lists = {name: value for name, value in record.metrics.items() if isinstance(value, list)}
            rows += [] if lists else [(trial, record.metrics)]
            for item in range(max(map(len, lists.values()), default=0)):
                values = {name: values[item] if item < len(values) else "" for name, values in lists.items()}
                rows.append((trial | {"item": str(item)}, record.metrics | values))
    keys = list({key: None for place, _ in rows for key, value in place.items() if value})
    names = list({name: None for _, numbers in rows for name in numbers})
    cells = [
        [place.get(key, "") for key in keys] + [str(numbers.get(n, "")) for n in names]
        for place, numbers in rows
    ]
    return (
        Table(name="measurements", caption="The raw numbers", columns=keys + names, rows=cells)
        if rows
        else None
    )
