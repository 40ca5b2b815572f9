"""The global random generators of Python, NumPy and torch. Torch is never imported just to be seeded."""

import random
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any

import numpy as np

_seed = 0
_made_unseeded = False
_default_rng = np.random.default_rng


@wraps(_default_rng)
def _watched_default_rng(seed: Any = None) -> np.random.Generator:
    global _made_unseeded
    _made_unseeded |= seed is None
    return _default_rng(seed)


def watch_for_unseeded() -> None:
    """From now on, count `np.random.default_rng()` without a seed as a draw."""
    global _made_unseeded
    _made_unseeded = False
    np.random.default_rng = _watched_default_rng


def _torch() -> Any:
    """Torch, once it has been imported in full."""
    torch = sys.modules.get("torch")
    return torch if hasattr(torch, "manual_seed") else None


def seed_all(seed: int) -> None:
    global _seed
    _seed = seed
    random.seed(seed)
    np.random.seed(seed)
    seed_torch()


def seed_torch() -> None:
    """Give torch the seed in force."""
    if torch := _torch():
        torch.manual_seed(_seed)


@contextmanager
def preserved() -> Iterator[None]:
    """Leave the generators as they were, whatever the block draws or imports."""
    global _seed, _made_unseeded
    made_unseeded = _made_unseeded
    seed, python_state, numpy_state = _seed, random.getstate(), np.random.get_state()
    torch: Any = _torch()
    cpu_state = torch.get_rng_state() if torch else None
    cuda_states = torch.cuda.get_rng_state_all() if torch and torch.cuda.is_initialized() else None
    try:
        yield
    finally:
        _seed, _made_unseeded = seed, made_unseeded
        random.setstate(python_state)
        np.random.set_state(numpy_state)
        # If the block imported torch, its generator now gets the seed that is in force outside.
        seed_torch()
        if cpu_state is not None:
            torch.set_rng_state(cpu_state)
        if cuda_states:
            torch.cuda.set_rng_state_all(cuda_states)


def were_drawn_from() -> bool:
    """Whether any global generator has moved since `seed_all`, or one was made without a seed."""
    if _made_unseeded:
        return True
    torch: Any = _torch()
    if torch and not torch.equal(torch.get_rng_state(), torch.Generator().manual_seed(_seed).get_state()):
        return True
    return (
        random.random() != random.Random(_seed).random()
        or np.random.rand() != np.random.RandomState(_seed).rand()
    )
