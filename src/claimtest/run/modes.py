"""Torch's global modes, which must not make a cached value depend on which caller came first."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any


def precision() -> list[str]:
    """The modes in force that change a computation's numbers; none by default, or without torch."""
    if not (torch := sys.modules.get("torch")):
        return []
    modes = [str(torch.get_default_dtype()), torch.get_float32_matmul_precision()]
    autocast = [kind for kind in ("cpu", "cuda") if torch.is_autocast_enabled(kind)]
    return [mode for mode in modes if mode not in ("torch.float32", "highest")] + [
        f"{kind} {torch.get_autocast_dtype(kind)}" for kind in autocast
    ]


@contextmanager
def own() -> Iterator[None]:
    """Run the block with gradients on, whatever the caller set, and leave the caller's modes as they were."""
    torch: Any = sys.modules.get("torch")
    dtype, matmul, gradients = "float32", "highest", True
    if torch:
        dtype = str(torch.get_default_dtype()).removeprefix("torch.")
        matmul, gradients = torch.get_float32_matmul_precision(), torch.is_grad_enabled()
    try:
        if torch:
            with torch.inference_mode(False), torch.enable_grad():
                yield
        else:
            yield
    finally:
        if torch := sys.modules.get("torch"):
            torch.set_default_dtype(getattr(torch, dtype))
            torch.set_float32_matmul_precision(matmul)
            torch.set_grad_enabled(gradients)
