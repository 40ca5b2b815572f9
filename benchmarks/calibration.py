"""`make calibrate`: the error rates and power of the verdicts, as Markdown. Exits 1 if a promise is broken."""

import argparse
import sys
from collections.abc import Callable
from concurrent.futures import Future, ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from benchmarks import claim_files, designs, traps
from benchmarks.distributions import DISTRIBUTIONS
from benchmarks.simulation import Seeds, Tally, bootstrap_on_threshold, on_threshold, with_effect
from benchmarks.tables import markdown

SEEDS = (3, 4, 5, 6, 10, 20, 30, (3, 20))
SEEDS_OF_DESIGNS = (3, 4, 5, 10)
SIZES = ((2, 2), (2, 12), (3, 3), (3, 5), (4, 5), (5, 5), (5, 20))
RATIOS = (1, 3, 10)
EFFECTS = (0.5, 1, 2, 3)
# 5%, and the sampling error of 10,000 claims.
CEILING = 0.058

Submit = Callable[..., Future]


class ErrorRates(NamedTuple):
    """A row of a table. One that is not `promised` is published, and may exceed the ceiling."""

    labels: list[str]
    cells: list[Future]
    promised: bool = True


def _metrics(submit: Submit, claims: int) -> list[ErrorRates]:
    rows = []
    for name, distribution in DISTRIBUTIONS.items():
        for over in ("mean", "rate" if name == "0/1" else "median"):
            cells = [submit(on_threshold, name, over, seeds, claims) for seeds in SEEDS]
            rows.append(ErrorRates([name, f"`{over}`"], cells, over != "mean" or not distribution.lopsided))
        if name in ("normal", "heavy-tailed", "0/1", "skewed", "diverging"):
            cells = [submit(bootstrap_on_threshold, name, seeds, claims) for seeds in SEEDS]
            rows.append(ErrorRates([name, "bootstrap"], cells, promised=False))
    return rows


def _designs(submit: Submit, claims: int) -> list[ErrorRates]:
    simulations = {
        "identical methods to one decimal, sd 0.1": partial(designs.identical_methods, 0.1, True),
        "the same, unpaired": partial(designs.identical_methods, 0.1, False),
        "the same, paired, sd 0.3": partial(designs.identical_methods, 0.3, True),
        "a constant gap between noisy arms": designs.constant_gap,
    } | {
        f"`{function}` over {points} points of noise": partial(designs.trend_in_noise, function, points)
        for function in ("spearman", "slope")
        for points in (2, 3)
    }
    return [
        ErrorRates([name], [submit(simulation, seeds, claims) for seeds in SEEDS_OF_DESIGNS])
        for name, simulation in simulations.items()
    ]


def _unpaired(submit: Submit, claims: int) -> list[ErrorRates]:
    rows = []
    for sizes in SIZES:
        cells = [submit(designs.unpaired_at_worst, sizes)]
        cells += [submit(designs.unpaired, sizes, ratio, claims) for ratio in RATIOS]
        cells.append(submit(designs.unpaired_summary, sizes, 3, claims))
        rows.append(ErrorRates(["{} against {}".format(*sizes)], cells))
    return rows


def _through_verify(submit: Submit, claims: int) -> list[ErrorRates]:
    simulations = {
        "`results`: identical methods to one decimal, 3 seeds": claim_files.identical_methods,
        "`results`: 2 runs against 12, sd 3 and 1": claim_files.two_against_twelve,
        "`summary`: the same": claim_files.two_against_twelve_printed,
        "a Python check: `spearman` over 2 points of noise, 3 seeds": claim_files.trend_in_noise,
    }
    return [ErrorRates([name], [submit(simulation, claims)]) for name, simulation in simulations.items()]


def _forgotten_seeds(submit: Submit, claims: int) -> list[ErrorRates]:
    return [
        ErrorRates([name], [submit(claim_files.own_generator, name, own, claims) for own in (True, False)])
        for name in claim_files.RANDOM_METRICS
    ]


def _traps(submit: Submit, claims: int) -> dict[str, Future]:
    simulations = {
        "`max - min < 1 sd` over five identical arms, 5 seeds": partial(traps.spread_of_alike_arms, 5),
        "the same, 20 seeds": partial(traps.spread_of_alike_arms, 20),
        "28 fixed items: over seeds, and with `unit: item`": traps.fixed_test_items,
        "a noisy 0/1 metric without `seeds`, equal on two seeds": partial(traps.forgotten_seeds, digits=0),
        "the same, for an accuracy on ten items": partial(traps.forgotten_seeds, digits=1),
        "five rules on their bounds, refuted by any one": traps.five_rules_on_their_bounds,
        "a t interval after every seed from 3 to 20": traps.looking_after_every_seed,
        "two equal rates, 10 seeds: `mean`, and `rate`": traps.two_rates_alike,
    }
    return {name: submit(simulation, claims) for name, simulation in simulations.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=10_000, help="simulated claims a cell")
    parser.add_argument("--jobs", type=int, help="number of processes (default: one per CPU core)")
    options = parser.parse_args()
    n = options.claims
    # A claim file has at most 1,000 cases.
    in_files = min(max(n // 10, 2), 1000)
    with ProcessPoolExecutor(options.jobs) as pool:
        ratios = [*map(str, RATIOS), "3, by `summary`"]
        errors = [
            (["metric", "method", *map(_label, SEEDS)], _metrics(pool.submit, n)),
            (["design", *map(_label, SEEDS_OF_DESIGNS)], _designs(pool.submit, n)),
            (["runs", "worst ratio", *ratios], _unpaired(pool.submit, n)),
            (["claim", "wrong"], _through_verify(pool.submit, in_files)),
            (["metric", "from `trial.seed`", "unseeded"], _forgotten_seeds(pool.submit, in_files // 2)),
        ]
        power = {
            (seeds, over): [pool.submit(with_effect, effect, seeds, n, over) for effect in EFFECTS]
            for seeds, over in [(5, "mean"), (10, "mean"), (10, "median"), ((3, 20), "mean")]
        }
        tempting = _traps(pool.submit, n)
        print("Wrong verdicts, in %, with the truth on the bound\n")
        for header, rates in errors:
            rows = [[*row.labels, *(_marked(cell.result()) for cell in row.cells)] for row in rates]
            print(markdown(header, rows), flush=True)

    print("Supported, in %, for a true effect in standard deviations (mean seeds used)\n")
    rows = [
        [_label(seeds), f"`{over}`", *(_found(cell.result(), seeds) for cell in cells)]
        for (seeds, over), cells in power.items()
    ]
    print(markdown(["seeds", "method", *map(str, EFFECTS)], rows))
    print("Wrong verdicts, in %\n")
    rows = [[name, *(f"{100 * share:.1f}" for share in cell.result())] for name, cell in tempting.items()]
    print(markdown(["trap", "naively", "claimtest"], rows))

    over_ceiling = broken([row for _, rates in errors for row in rates])
    promises = {
        f"at most {CEILING:.1%} wrong on the bound": not over_ceiling,
        f"at most {CEILING:.1%} wrong in each trap": all(c.result()[1] <= CEILING for c in tempting.values()),
        "2 sd found 85% of the time with 5 seeds": power[5, "mean"][2].result().supported >= 0.85,
        "3 sd takes at most 7 seeds on average": power[(3, 20), "mean"][3].result().seeds <= 7,
    }
    for promise, kept in promises.items():
        print(f"{'kept' if kept else 'BROKEN'}: {promise}")
    for name in over_ceiling:
        print(f"over the ceiling: {name}")
    sys.exit(0 if all(promises.values()) else 1)


def broken(rows: list[ErrorRates]) -> list[str]:
    """The names of the promised rows that exceed the ceiling."""
    return [
        ", ".join(row.labels)
        for row in rows
        if row.promised and any(cell.result() > CEILING for cell in row.cells)
    ]


def _label(seeds: Seeds) -> str:
    return "{} to {}".format(*seeds) if isinstance(seeds, tuple) else str(seeds)


def _found(tally: Tally, seeds: Seeds) -> str:
    used = f" ({tally.seeds:.1f})" if isinstance(seeds, tuple) else ""
    return f"{100 * tally.supported:.1f}{used}"


def _marked(share: float) -> str:
    return f"**{100 * share:.1f}**" if share > CEILING else f"{100 * share:.1f}"


if __name__ == "__main__":
    main()
