"""Torch's global modes, which must not let a result depend on which trial or caller came first."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def _modes(torch: Any) -> list[tuple[str, str, Any]]:
    """For each mode, the names of torch's getter and setter, and its value in a fresh worker."""
    return [
        ("get_default_dtype", "set_default_dtype", torch.float32),
        ("get_float32_matmul_precision", "set_float32_matmul_precision", "highest"),
        ("get_default_device", "set_default_device", torch.device("cpu")),
        ("are_deterministic_algorithms_enabled", "use_deterministic_algorithms", False),
        ("get_num_threads", "set_num_threads", 1),
    ]


def _changed() -> dict[str, Any]:
    """The values that differ from a fresh worker's, by their setter."""
    torch = sys.modules.get("torch")
    modes = _modes(torch) if torch else []
    return {setter: value for getter, setter, fresh in modes if (value := getattr(torch, getter)()) != fresh}


def restore(values: dict[str, Any]) -> None:
    """Give each mode its value in `values`, or else a fresh worker's."""
    if torch := sys.modules.get("torch"):
        for getter, setter, fresh in _modes(torch):
            if getattr(torch, getter)() != (wanted := values.get(setter, fresh)):
                getattr(torch, setter)(wanted)


def precision() -> list[str]:
    """The modes in force that change a computation's numbers; none by default, or without torch."""
    if not (torch := sys.modules.get("torch")):
        return []
    autocast = [kind for kind in ("cpu", "cuda") if torch.is_autocast_enabled(kind)]
    return [f"{name} {value}" for name, value in _changed().items()] + [
        f"{kind} {torch.get_autocast_dtype(kind)}" for kind in autocast
    ]


@contextmanager
def own() -> Iterator[None]:
    """Run the block with gradients on, whatever the caller set, and leave the caller's modes as they were."""
    torch: Any = sys.modules.get("torch")
    before, gradients = _changed(), not torch or torch.is_grad_enabled()
    try:
        if torch:
            with torch.inference_mode(False), torch.enable_grad():
                yield
        else:
            yield
    finally:
        restore(before)
        if torch := sys.modules.get("torch"):
            torch.set_grad_enabled(gradients)
