"""Stored locks hold the digest of `json.dumps` of the runs, so the text must be the same to the byte."""

import json

import numpy as np

from claimtest.builtins.results.arguments import ResultsArguments
from claimtest.builtins.results.loading import load_table
from claimtest.builtins.results.lock_content import content_of
from claimtest.builtins.results.measuring import measure


def assert_spelt_as_json(folder, runs, metrics):
    records = [
        {"arm": arm, "item": item} | values for arm, items in runs.items() for item, values in items.items()
    ]
    (folder / "runs.json").write_text(json.dumps(records))
    given = ResultsArguments(file="runs.json", unit_column=["item"], arm_column="arm")
    measured = measure([load_table(folder, given.to_read())], given, {*metrics}, {*runs}, paired=False)
    assert content_of(measured).split(b",") == json.dumps(runs).encode().split(b",")


def test_numbers_of_every_size(tmp_path):
    draw = np.random.default_rng(0)
    edges = np.concatenate([10.0 ** np.arange(-30, 30), 2.0 ** np.arange(-60, 60)])
    values = [
        *(0.0, -0.0, 5e-324, 1.7976931348623157e308),
        *np.concatenate([edges, -edges, np.nextafter(edges, 0), np.nextafter(edges, np.inf)]).tolist(),
        *(draw.normal(size=15_000) * 10.0 ** draw.integers(-8, 20, 15_000)).tolist(),
        *draw.random(10_000, np.float32).tolist(),
    ]
    runs = {"ours": {str(item): {"score": value} for item, value in enumerate(values)}}
    assert_spelt_as_json(tmp_path, runs, ["score"])


def test_names_that_need_escaping(tmp_path):
    labels = ["100%", "%s", 'a "b", c', "back\\nslash\\", "größe", "😀"]
    runs = {
        arm: {label: {"a %s": index / 3, "b": -float(index)} for index, label in enumerate(labels)}
        for arm in ("ours %d", "bäse")
    }
    assert_spelt_as_json(tmp_path, runs, ["a %s", "b"])
