"""Nested numbers, arrays and tensors as JSON beside raw arrays, so that nothing is ever unpickled."""

import io
import json
import sys
from collections.abc import Callable
from typing import Any

import numpy as np

from claimtest.errors import CheckError


def flatten(value: Any, arrays: list[np.ndarray], other: Callable[[Any], Any]) -> Any:
    """A JSON tree for `value`. Arrays move to `arrays`, and `other` decides on any type not known here."""

    def stored(array: np.ndarray) -> int:
        arrays.append(array)
        return len(arrays) - 1

    torch = sys.modules.get("torch")
    if isinstance(value, np.ndarray | np.generic) and not value.dtype.hasobject and not np.ma.isMA(value):
        return {"array" if isinstance(value, np.ndarray) else "scalar": stored(np.asarray(value))}
    if value is None or type(value) in (bool, int, float, str):
        return value
    if torch and isinstance(value, torch.Tensor) and value.layout == torch.strided:
        raw = value.detach().cpu().resolve_conj()
        # NumPy has no bfloat16; its bits travel as integers.
        raw = raw.view(torch.int16) if raw.dtype == torch.bfloat16 else raw
        return {"tensor": [stored(raw.numpy()), str(value.dtype).removeprefix("torch."), str(value.device)]}
    if isinstance(value, dict):
        return {"dict": [[flatten(part, arrays, other) for part in pair] for pair in value.items()]}
    if type(value) in (list, tuple) or (torch and isinstance(value, torch.Size)):
        kind = "list" if isinstance(value, list) else "tuple"
        return {kind: [flatten(item, arrays, other) for item in value]}
    return other(value)


def dump(value: Any) -> bytes:
    def refuse(unknown: Any) -> Any:
        raise CheckError(
            f"a cached function cannot return a {type(unknown).__name__}: nothing in the cache is pickled. "
            "Return numbers, text, arrays and tensors in dicts, lists and tuples; for a model, its state_dict()"
        )

    arrays: list[np.ndarray] = []
    tree = flatten(value, arrays, refuse)
    buffer = io.BytesIO()
    buffer.write(json.dumps([tree, len(arrays)]).encode() + b"\n")
    for array in arrays:
        np.save(buffer, array, allow_pickle=False)
    return buffer.getvalue()


def load(data: bytes) -> Any:
    buffer = io.BytesIO(data)
    tree, count = json.loads(buffer.readline())
    return _rebuild(tree, [np.load(buffer, allow_pickle=False) for _ in range(count)])


def _rebuild(tree: Any, arrays: list[np.ndarray]) -> Any:
    match tree:
        case {"array": index}:
            return arrays[index]
        case {"scalar": index}:
            return arrays[index][()]
        case {"tensor": [index, dtype, device]}:
            import torch

            return torch.from_numpy(arrays[index]).view(getattr(torch, dtype)).to(device)
        case {"dict": pairs}:
            return {_rebuild(key, arrays): _rebuild(item, arrays) for key, item in pairs}
        case {"list": items}:
            return [_rebuild(item, arrays) for item in items]
        case {"tuple": items}:
            return tuple(_rebuild(item, arrays) for item in items)
    return tree
