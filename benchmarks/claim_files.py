"""Simulated claims through real files, workers and `claimtest.verify`. Each function gives the share decided."""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import claimtest
from benchmarks.designs import printed_accuracies, printed_table, unrelated_runs

_CHECK = """
import numpy as np

METRICS = {
    "a fair coin": lambda rng: rng.integers(2),
    "0/1": lambda rng: int(rng.random() < 0.9),
    "two values": lambda rng: 70 + 10 * rng.integers(2),
    "ten items": lambda rng: rng.binomial(10, 0.7) / 10,
}


def own_generator(trial, *, metric: str, seeded: bool, case: int):
    return {"x": METRICS[metric](np.random.default_rng([trial.seed, case] if seeded else None))}


def noise(trial, *, n: int, case: int):
    return {"x": np.random.default_rng([trial.seed, n, case]).normal()}
"""
# The true means of the check's metrics.
RANDOM_METRICS = {"a fair coin": 0.5, "0/1": 0.9, "two values": 75, "ten items": 0.7}


def own_generator(metric: str, seeded: bool, claims: int) -> float:
    """A random check without `seeds`, on which any decisive verdict is wrong."""
    claim = {
        "check": "simulated:own_generator",
        "with": {"metric": metric, "seeded": seeded},
        "for_each": {"case": [*range(claims)]},
        "holds_if": f"x > {RANDOM_METRICS[metric]}",
    }
    return _decided([claim])


def trend_in_noise(claims: int) -> float:
    claim = {
        "check": "simulated:noise",
        "sweep": {"n": [1, 2]},
        "seeds": 3,
        "for_each": {"case": [*range(claims)]},
        "holds_if": "spearman(x, n) > 0",
    }
    return _decided([claim])


def identical_methods(claims: int) -> float:
    arms = printed_accuracies(0.1, 3, claims)
    cases = [{arm: values[case].tolist() for arm, values in arms.items()} for case in range(claims)]
    return _decided_from_results(cases, paired=True)


def two_against_twelve(claims: int) -> float:
    return _decided_from_results(unrelated_runs((2, 12), 3, claims), paired=False)


def two_against_twelve_printed(claims: int) -> float:
    tables = map(printed_table, unrelated_runs((2, 12), 3, claims))
    return _decided([{"check": "summary", "with": table, "holds_if": "a.x > b.x"} for table in tables])


def _decided_from_results(cases: list[dict[str, list[float]]], *, paired: bool) -> float:
    rows = [
        f"{case},{arm},{seed},{x}\n"
        for case, arms in enumerate(cases)
        for arm, values in arms.items()
        for seed, x in enumerate(values)
    ]
    claim = {
        "check": "results",
        "with": {"file": "runs.csv", "arm_column": "method", "seed_column": "seed"},
        "for_each": {"case": [*range(len(cases))]},
        "paired": paired,
        "holds_if": "a.x > b.x",
    }
    return _decided([claim], results="case,method,seed,x\n" + "".join(rows))


def _decided(claims: list[dict[str, Any]], results: str = "") -> float:
    files = {f"claims/p/c{i}.yaml": json.dumps({"title": "Simulated"} | c) for i, c in enumerate(claims)}
    with TemporaryDirectory() as folder:
        for name, text in (files | {"checks/simulated.py": _CHECK, "runs.csv": results}).items():
            path = Path(folder, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
        judged = claimtest.verify(workspace=folder, jobs=1, use_cache=False).claims
    # A claim that fails to run is not decided either, and must not pass for a cautious verdict.
    if failed := [c for c in judged if c.verdict not in ("supported", "refuted", "inconclusive")]:
        raise RuntimeError(f"{failed[0].id} is {failed[0].verdict}: {failed[0].reason}")
    return sum(claim.verdict != "inconclusive" for claim in judged) / len(judged)
