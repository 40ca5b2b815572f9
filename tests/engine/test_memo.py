import numpy as np
import pytest
import torch

from claimtest import cached
from claimtest.engine.worker import arrays
from claimtest.errors import CheckError

MODEL = """
import random, time
import numpy as np
from claimtest import cached

@cached
def train(size):
    with open("trainings", "a") as log:
        log.write("x")
    time.sleep(0.3)
    return {"weights": np.random.rand(size) + random.random()}

@cached
def read(trial):
    return int(trial.file("in.txt").read_text()) + trial.rng.random() / 10
"""
USER = """
import random
import numpy as np
from checks.model import read, train

def f(trial, *, tag=0):
    weights = train(3)["weights"]
    weights += 1
    return {"x": weights.sum() + np.random.rand() + random.random() + trial.rng.random()}

def g(trial):
    return {"x": read(trial) + trial.rng.random() / 10}
"""


@pytest.fixture
def trainings(bench):
    bench.check("model", MODEL)
    bench.check("user", USER)
    return lambda: len((bench.root / "trainings").read_text())


def test_a_value_is_computed_once_for_all_workers_and_a_hit_equals_a_miss(bench, trainings):
    bench.claim(check="user:f", seeds=2, for_each={"tag": [1, 2]}, holds_if="x > 0")
    first, second = bench.verify(jobs=2).claims
    assert trainings() == 1
    assert first.rules[0].points == second.rules[0].points
    afresh = bench.verify(use_cache=False, seed_offset=1).claims[0]
    assert trainings() == 2
    assert afresh.rules[0].points[0] == first.rules[0].points[1]


def test_only_the_functions_own_code_retrains_it(bench, trainings):
    bench.claim(check="user:f", seeds=2, holds_if="x > 0")
    bench.verify()
    bench.check("user", USER + "\nEDITED = True")
    assert (bench.verify().trials.run, trainings()) == (2, 1)
    bench.check("model", MODEL + "\nEDITED = True")
    assert (bench.verify().trials.run, trainings()) == (2, 2)


@pytest.mark.usefixtures("trainings")
def test_what_a_cached_function_read_counts_for_the_trials_that_only_hit_it(bench):
    bench.write("in.txt", "1")
    bench.claim(check="user:g", seeds=3, holds_if="x < 3")
    bench.verify()
    bench.check("user", USER + "\nEDITED = True")
    assert bench.one().verdict == "supported"
    bench.write("in.txt", "5")
    assert bench.one().verdict == "refuted"


def test_values_come_back_with_their_types():
    state = torch.nn.BatchNorm1d(2).state_dict()
    value = {
        1: (np.float32(2), [None, "é", 2**70]),
        "half": torch.ones(2, dtype=torch.bfloat16),
        "state": state,
    }
    loaded = arrays.load(arrays.dump(value))
    assert loaded[1] == value[1]
    assert type(loaded[1][0]) is np.float32
    torch.testing.assert_close([loaded["half"], loaded["state"]], [value["half"], dict(state)])


@cached
def identity(value):
    return value


@cached
def unpicklable(kind):
    return {"module": torch.nn.ReLU(), "objects": np.array([{}])}[kind]


@cached
def scribble(array):
    array += 1


@cached
def draw():
    return torch.rand(1)


@pytest.mark.parametrize(
    ("call", "expected"),
    [
        (lambda: unpicklable("module"), "state_dict"),
        (lambda: unpicklable("objects"), "nothing in the cache is pickled"),
        (lambda: identity(np.random.default_rng(0)), "cannot be keyed by a Generator"),
        (lambda: scribble(np.zeros(2)), "changes an argument in place"),
        (lambda: cached(lambda: 1), "module-level function"),
    ],
)
def test_what_cannot_be_cached_safely_is_refused(call, expected):
    with pytest.raises(CheckError, match=expected):
        call()


def test_torchs_generator_is_left_as_it_was():
    before = torch.get_rng_state()
    assert draw() == draw()
    assert torch.equal(torch.get_rng_state(), before)


@cached
def slope(at):
    x = torch.tensor(at, requires_grad=True)
    found = float(torch.autograd.grad(x**2, x)[0])
    torch.set_default_dtype(torch.float64)
    return found


@pytest.mark.parametrize("mode", [torch.no_grad, torch.inference_mode])
def test_it_can_train_whatever_the_callers_mode_and_leaves_that_mode_alone(mode):
    with mode():
        assert slope(3.0) == 6
        assert (torch.is_grad_enabled(), torch.get_default_dtype()) == (False, torch.float32)


def test_callers_at_different_precisions_do_not_share_a_value(bench):
    source = """
        import torch
        from claimtest import cached

        @cached
        def product():
            return torch.ones(1, 1) @ torch.ones(1, 1)

        def f(trial):
            single = product()
            with torch.autocast("cpu"):
                half = product()
            torch.set_default_dtype(torch.float64)
            return {"x": single.itemsize, "half": half.itemsize, "double": product().itemsize}
    """
    bench.check("sizes", source)
    bench.claim(check="sizes:f", holds_if=["x > 0", "half > 0", "double > 0"])
    assert [rule.estimate for rule in bench.one().rules] == [4, 2, 8]


MODES = """
import torch
from claimtest import cached

MODES = {
    "device": (lambda: torch.set_default_device("meta"), lambda: torch.ones(1).is_meta),
    "deterministic": (lambda: torch.use_deterministic_algorithms(True), torch.are_deterministic_algorithms_enabled),
    "threads": (lambda: torch.set_num_threads(2), lambda: torch.get_num_threads() == 2),
}

@cached
def is_on(mode):
    return MODES[mode][1]()

@cached
def switch_on(mode):
    MODES[mode][0]()

def f(trial, *, mode):
    before = is_on(mode)
    switch_on(mode)
    leaked = MODES[mode][1]()
    MODES[mode][0]()
    return {"before": before, "leaked": leaked, "after": is_on(mode)}
"""


def test_other_modes_are_in_the_key_too_and_do_not_leak_from_a_miss(bench):
    bench.check("modes", MODES)
    rules = ["before < 0.5", "leaked < 0.5", "after > 0.5"]
    bench.claim(check="modes:f", for_each={"mode": ["device", "deterministic", "threads"]}, holds_if=rules)
    assert [[rule.estimate for rule in claim.rules] for claim in bench.verify().claims] == [[0, 0, 1]] * 3
