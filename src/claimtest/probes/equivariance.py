"""How far a function is from commuting with a transformation."""

import copy
from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor


def equivariance_error(
    function: Callable[[Any], Any],
    inputs: Any,
    transform: Callable[[Any], Any],
    output_transform: Callable[[Any], Any] | None = None,
    *,
    mask: Any = None,
    relative: bool = True,
) -> float:
    """Measure the distance between a = function(transform(x)) and b = output_transform(function(x)).

    `output_transform` is how the output should move. It defaults to `transform`; `lambda y: y` measures
    invariance. The outputs are tensors or NumPy arrays of one shape, and no gradients are recorded. Put a
    network in eval mode first, or dropout will count as error.

    `mask` is a Boolean array that broadcasts to the output. Only its true entries are compared, so that
    it can leave out the border that padding spoils.

    Returns rms(a - b) / max(rms(a), rms(b)): 0 when equivariant, also if both are all zeros, about
    1.4 for unrelated outputs of mean zero, and at most 2. With `relative=False` it returns rms(a - b) in
    the output's own units, which suits coordinates, whose origin is arbitrary.

    Raises ValueError if the shapes differ, nothing is left to compare, or a compared value is not finite.
    """
    with torch.no_grad():
        moved_first = _double_precision(function(transform(_input_copy(inputs))))
        moved_last = _double_precision((output_transform or transform)(function(_input_copy(inputs))))
    if moved_first.shape != moved_last.shape:
        raise ValueError(
            f"function(transform(x)) has shape {tuple(moved_first.shape)}, but the transformed output has "
            f"shape {tuple(moved_last.shape)}; `output_transform` must say how the output moves"
        )
    if mask is not None:
        flags = _double_precision(mask).bool().numpy()
        keep = torch.from_numpy(np.broadcast_to(flags, moved_first.shape).copy())
        moved_first, moved_last = moved_first[keep], moved_last[keep]
    if moved_first.numel() == 0:
        raise ValueError("nothing to compare: the output is empty, or the mask hides all of it")
    if not (moved_first.isfinite().all() and moved_last.isfinite().all()):
        raise ValueError("the function's output holds NaN or infinity")
    error = _rms(moved_first - moved_last)
    return error / max(_rms(moved_first), _rms(moved_last)) if relative and error else error


def _input_copy(inputs: Any) -> Any:
    """A copy that the function may change in place."""
    return inputs.clone() if isinstance(inputs, Tensor) else copy.copy(inputs)


def _double_precision(values: Any) -> Tensor:
    # torch refuses the negative strides that np.flip and np.rot90 return; a copy has none.
    tensor = values.detach().cpu() if isinstance(values, Tensor) else torch.from_numpy(np.array(values))
    return tensor.to(torch.complex128 if tensor.is_complex() else torch.float64, copy=True)


def _rms(values: Tensor) -> float:
    largest = float(values.abs().max())  # dividing by it keeps the squares from overflowing or vanishing
    return largest * float((values.abs() / largest).square().mean().sqrt()) if largest else 0.0
