"""After any edits, the cache gives what running everything afresh gives."""

import json
import random
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import claimtest
from tests.properties.effort import examples

MODEL = """
from dataclasses import dataclass
from pathlib import Path

from checks.helper import SHIFT
from claimtest import cached

SETTINGS = {{}}

@dataclass
class Config:
    path: str

def _number(path):
    return float(Path(path).read_text()) * {model} + SHIFT

@cached
def by_trial(trial, name):
    return _number(trial.file(name))

@cached
def by_path(path):
    return _number(path)

@cached
def by_list(paths):
    return _number(paths[0]["path"])

@cached
def by_config(config):
    return _number(config.path)

@cached
def by_global():
    return _number(SETTINGS["path"])

@cached
def by_folder(folder):
    return _number(f"{{folder}}/one.txt")

@cached
def by_inner_call(path):
    return by_list([{{"path": path}}]) + 1
"""
WAYS = {
    "trial": "model.by_trial(trial, name)",
    "path": "model.by_path(trial.file(name))",
    "text": "model.by_path(str(trial.file(name)))",
    "list": "model.by_list([{'path': str(trial.file(name))}])",
    "config": "model.by_config(model.Config(str(trial.file(name))))",
    "global": "model.SETTINGS.update(path=trial.file('data/one.txt')) or model.by_global()",
    "folder": "model.by_folder(str(trial.file('data')))",
    "inner": "model.by_inner_call(str(trial.file(name)))",
}
CHECK = """
from checks import model

def measure(trial, *, way: str, name: str, shift: float):
    ways = {{{ways}}}
    return {{"x": ways[way]() + shift + {check} + trial.rng.normal() / 10}}
"""
# Each edit sets one of these to a digit, so that no file changes its size.
START = dict.fromkeys(["argument", "name", "rule", "check", "model", "helper", "one", "two", "results"], 1)


def files(state):
    ways = ", ".join(f"{name!r}: lambda: {call}" for name, call in WAYS.items())
    shared = {"title": "A claim", "holds_if": f"x > {state['rule']}.5"}
    arguments = {"shift": state["argument"], "name": "data/one.txt" if state["name"] % 2 else "data/two.txt"}
    python = {"check": "user:measure", "with": arguments, "seeds": 2, "for_each": {"way": [*WAYS]}}
    results = {"check": "results", "with": {"file": "runs.csv", "seed_column": "seed"}}
    return {
        "claims/p/python.yaml": json.dumps(shared | python),
        "claims/p/results.yaml": json.dumps(shared | results),
        "checks/user.py": CHECK.format(ways=ways, **state),
        "checks/model.py": MODEL.format(**state),
        "checks/helper.py": f"SHIFT = {state['helper']}\n",
        "data/one.txt": str(state["one"]),
        "data/two.txt": str(state["two"]),
        "runs.csv": "seed,x\n" + "".join(f"{seed},{state['results']}.{seed}\n" for seed in range(3)),
    }


def verdicts(root, state, **options):
    for name, text in files(state).items():
        path = root / name
        if not path.exists() or path.read_text() != text:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text)
    claims = claimtest.verify(workspace=root, jobs=1, **options).claims
    assert [claim.reason for claim in claims if claim.verdict == "error"] == []
    return {claim.id: (claim.verdict, claim.rules[0].points) for claim in claims}


def edits(seed):
    """Every part is edited, in a random order, and then one is put back and one edited again."""
    rng = random.Random(seed)
    parts = rng.sample([*START], len(START))
    return [*((part, rng.choice([2, 4])) for part in parts), (rng.choice(parts), 1), (rng.choice(parts), 3)]


# An example takes seconds, so each is a whole sequence, and a failing one is not shrunk.
@settings(examples(1), phases=[Phase.generate])
@given(st.integers().map(edits))
def test_a_cached_verdict_is_the_fresh_one_after_any_edits(sequence):
    with TemporaryDirectory() as folder:
        kept, fresh, state = Path(folder, "kept"), Path(folder, "fresh"), dict(START)
        verdicts(kept, state)
        for part, value in sequence:
            state[part] = value
            # A run without the cache still writes to it, so it gets a workspace of its own.
            shutil.rmtree(fresh, ignore_errors=True)
            assert verdicts(kept, state) == verdicts(fresh, state, use_cache=False), part
