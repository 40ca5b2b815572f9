"""`make calibrate`: the error rates and power of the verdicts, as Markdown. Exits 1 if a promise is broken."""

import argparse
import sys
from concurrent.futures import Future, ProcessPoolExecutor

from benchmarks import traps
from benchmarks.simulation import DISTRIBUTIONS, Tally, bootstrap_on_threshold, on_threshold, with_effect
from benchmarks.tables import markdown

SEEDS = (3, 5, 6, 10, 20, 30, (3, 20))
EFFECTS = (0.5, 1, 2, 3)
# 5%, and the sampling error of 10,000 claims.
CEILING = 0.058


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--claims", type=int, default=10_000, help="simulated claims a cell")
    parser.add_argument("--jobs", type=int)
    options = parser.parse_args()
    n = options.claims
    with ProcessPoolExecutor(options.jobs) as pool:
        errors: dict[tuple[str, str], list[Future]] = {}
        for name in DISTRIBUTIONS:
            for over in ("mean", "rate" if name == "0/1" else "median"):
                errors[name, f"`{over}`"] = [
                    pool.submit(on_threshold, name, over, seeds, n) for seeds in SEEDS
                ]
            errors[name, "bootstrap"] = [
                pool.submit(bootstrap_on_threshold, name, seeds, n) for seeds in SEEDS
            ]
        designs = [(5, "mean"), (10, "mean"), (10, "median"), ((3, 20), "mean")]
        power = {(s, over): [pool.submit(with_effect, e, s, n, over) for e in EFFECTS] for s, over in designs}
        tempting = {
            "`max - min < 1 sd` over five identical arms, 5 seeds": pool.submit(
                traps.spread_of_alike_arms, 5, n
            ),
            "the same, 20 seeds": pool.submit(traps.spread_of_alike_arms, 20, n),
            "28 fixed items: over seeds, and with `unit: item`": pool.submit(traps.fixed_test_items, n),
            "a noisy 0/1 metric without `seeds`, equal on two seeds": pool.submit(
                traps.forgotten_seeds, n, digits=0
            ),
            "the same, for an accuracy on ten items": pool.submit(traps.forgotten_seeds, n, digits=1),
            "five rules on their bounds, refuted by any one": pool.submit(
                traps.five_rules_on_their_bounds, n
            ),
            "a t interval after every seed from 3 to 20": pool.submit(traps.looking_after_every_seed, n),
            "two equal rates, 10 seeds: `mean`, and `rate`": pool.submit(traps.two_rates_alike, n),
        }

    def label(seeds: object) -> str:
        return "{} to {}".format(*seeds) if isinstance(seeds, tuple) else str(seeds)

    print("Decisive verdicts, in %, with the truth on the bound; seeds across\n")
    rows = [[*key, *(_marked(cell.result()) for cell in cells)] for key, cells in errors.items()]
    print(markdown(["metric", "method", *map(label, SEEDS)], rows))
    print("Supported, in %, for a true effect in standard deviations (mean seeds used)\n")
    rows = [
        [label(s), f"`{over}`", *(_found(c.result(), s) for c in cells)] for (s, over), cells in power.items()
    ]
    print(markdown(["seeds", "method", *map(str, EFFECTS)], rows))
    print("Wrong verdicts, in %\n")
    rows = [[name, *(f"{100 * share:.1f}" for share in cell.result())] for name, cell in tempting.items()]
    print(markdown(["trap", "naively", "claimtest"], rows))

    promised = [key for key in errors if key == ("normal", "`mean`") or key[1] in ("`median`", "`rate`")]
    promises = {
        f"at most {CEILING:.1%} decisive on the bound": all(
            c.result() <= CEILING for k in promised for c in errors[k]
        ),
        f"at most {CEILING:.1%} wrong in each trap": all(c.result()[1] <= CEILING for c in tempting.values()),
        "2 sd found 85% of the time with 5 seeds": power[5, "mean"][2].result().supported >= 0.85,
        "3 sd takes at most 7 seeds on average": power[(3, 20), "mean"][3].result().seeds <= 7,
    }
    for promise, kept in promises.items():
        print(f"{'kept' if kept else 'BROKEN'}: {promise}")
    sys.exit(not all(promises.values()))


def _found(tally: Tally, seeds: object) -> str:
    return f"{100 * tally.supported:.1f}" + f" ({tally.seeds:.1f})" * isinstance(seeds, tuple)


def _marked(share: float) -> str:
    return f"**{100 * share:.1f}**" if share > CEILING else f"{100 * share:.1f}"


if __name__ == "__main__":
    main()
