"""`@claimtest.cached`: a value, such as a trained model, computed once for all claims and workers."""

import dataclasses
import functools
import inspect
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

import numpy as np

from claimtest.engine.inputs import Inputs, require_unchanged
from claimtest.engine.store import Store
from claimtest.engine.worker import arrays, modes, seeding
from claimtest.engine.worker.trial import Trial
from claimtest.errors import CheckError
from claimtest.files import STATE, digest, digest_path, locked
from claimtest.sources import Libraries, Sources

P = ParamSpec("P")
R = TypeVar("R")


@dataclass
class CallContext:
    """The running trial, as cached functions see it. `store` is None where the cache is bypassed."""

    trial: Trial
    store: Store | None
    sources: Sources
    libraries: Libraries
    late_imports: Inputs


context: CallContext | None = None
# The trials that were made for the cached functions which are running now.
_computing: list[Trial] = []


def cached(function: Callable[P, R]) -> Callable[P, R]:
    """Compute `function` once for each set of arguments, and share the value between claims and workers.

    The key is its code, with all that its module imports, and its arguments. A `Trial` among them stands
    for its seed and device; without one or a seed, all seeds share one value. Random generators are seeded
    from the arguments on entry and restored on exit, so a hit and a miss leave a check with the same numbers.
    """
    if "<locals>" in function.__qualname__ or function.__name__ == "<lambda>":
        raise CheckError(f"`{function.__name__}` must be a module-level function to be cached")
    signature = inspect.signature(function)

    @functools.wraps(function)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        call = signature.bind(*args, **kwargs)
        call.apply_defaults()
        with seeding.preserved():
            return cast(R, arrays.load(_obtain(function, call)))

    return wrapper


def _obtain(function: Callable[..., Any], call: inspect.BoundArguments) -> bytes:
    identity, modules, texts = _identify(function, call)
    trials = [value for value in call.arguments.values() if isinstance(value, Trial)]
    if context is None or context.store is None:
        inputs, data = _compute(function, call, identity)
    else:
        code = context.sources.closure(*sorted(modules))
        libraries = context.libraries.versions(code.outside)
        # Any text among the arguments may be the name of a file.
        root = context.trial.root
        named = [
            digest_path(root / text, root=root) for text in texts if os.path.isfile(os.path.join(root, text))
        ]
        key = digest([identity, code.digest, libraries, context.trial.device, named, *modes.precision()])
        inputs, data = _once(context.store, key, lambda: _compute(function, call, identity))
    for trial in trials + ([context.trial] if context else []):
        trial.inputs |= inputs
    return data


def _once(store: Store, key: str, compute: Callable[[], tuple[Inputs, bytes]]) -> tuple[Inputs, bytes]:
    if (entry := store.read("values", key)) is None:
        with locked(store.root / STATE / "locks" / key):
            if (entry := store.read("values", key)) is None:
                inputs, data = compute()
                require_unchanged(store.root, inputs)
                store.write("values", key, {"inputs": inputs}, data)
                return inputs, data
    return entry[0]["inputs"], entry[1]


def _compute(
    function: Callable[..., Any], call: inspect.BoundArguments, identity: str
) -> tuple[Inputs, bytes]:
    seed = int(identity[:8], 16)
    # The caller's generator must end in the same state after a hit, so the function gets its own.
    trials = {
        name: Trial(seed=value.seed, root=value.root, device=value.device, draws=False)
        for name, value in call.arguments.items()
        if isinstance(value, Trial)
    }
    for trial in trials.values():
        trial.rng = np.random.default_rng(seed)
    call.arguments.update(trials)
    seeding.seed_all(seed)
    callers = [context.trial, *_computing] if context else []
    _computing.extend(trials.values())
    try:
        with modes.own():
            value = function(*call.args, **call.kwargs)
    finally:
        del _computing[len(_computing) - len(trials) :]
    name = function.__name__
    if any(trial.left_undrawn or trial.tables for trial in trials.values()):
        raise CheckError(f"the cached function `{name}` attaches a figure or table; leave that to the check")
    if _identify(function, call)[0] != identity:
        raise CheckError(f"the cached function `{name}` changes an argument in place; copy it first")
    inputs = dict(context.late_imports) if context else {}
    # The path of a file that a caller declared can reach the function in any way, even through a global.
    for trial in (*callers, *trials.values()):
        inputs |= trial.inputs
    return inputs, arrays.dump(value)


def _identify(function: Callable[..., Any], call: inspect.BoundArguments) -> tuple[str, set[str], list[str]]:
    """A digest of the function's name and arguments, the modules whose code they stand for, and the texts in them."""
    modules = {function.__module__}
    found: list[np.ndarray] = []

    def describe(value: Any) -> Any:
        kind = type(value)
        if isinstance(value, Trial) and any(value is argument for argument in call.arguments.values()):
            return {"trial": value.seed}
        if isinstance(value, Path):
            return {"content": digest_path(value, root=context.trial.root if context else Path())}
        if isinstance(value, range | Enum) or kind.__name__ in ("dtype", "device"):
            modules.add(kind.__module__)
            return {"named": str(value)}
        if (inspect.isfunction(value) or inspect.isclass(value)) and "<" not in value.__qualname__:
            modules.add(value.__module__)
            return {"code": f"{value.__module__}:{value.__qualname__}"}
        if dataclasses.is_dataclass(value) or hasattr(value, "_fields"):
            names = getattr(value, "_fields", None) or [field.name for field in dataclasses.fields(value)]
            fields = {name: getattr(value, name) for name in names}
            return [describe(kind), arrays.flatten(fields, found, describe)]
        raise CheckError(
            f"the cached function `{function.__name__}` cannot be keyed by a {kind.__name__}; pass numbers, "
            "text, arrays, tensors or dataclasses, and the trial or a seed in place of a generator"
        )

    tree = arrays.flatten(dict(call.arguments), found, describe)
    contents = [(array.dtype.str, array.shape, digest(array.tobytes())) for array in found]
    return digest([function.__module__, function.__qualname__, tree, contents]), modules, [*_texts(tree)]


def _texts(tree: Any) -> Iterator[str]:
    if isinstance(tree, str):
        yield tree
    elif isinstance(tree, list | dict):
        for part in tree.values() if isinstance(tree, dict) else tree:
            yield from _texts(part)
