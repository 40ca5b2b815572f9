"""Comparing a torch function's gradient with finite differences in float64, allowing for kinks."""

import copy
import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

import torch
from torch import Tensor

# Step sizes, relative to the input's size. A smaller step is tried when a larger one straddles a kink.
STEPS = (1e-4, 1e-5, 1e-6, 1e-7, 1e-8)
# One more sample, at this fraction of a step, shows rounding errors that happen to cancel at whole steps.
OFF_GRID = 0.618
ROUNDING = 8 * torch.finfo(torch.float64).eps


class _Slope(NamedTuple):
    value: float
    uncertainty: float
    kinked: bool


def gradient_error(
    function: Callable[..., Tensor],
    *inputs: Any,
    gradient: Callable[..., Tensor | Sequence[Tensor]] | None = None,
    directions: int = 16,
    seed: int = 0,
) -> float:
    """Measure how far the gradient of `function(*inputs)` is from finite differences.

    The gradient under test is autograd's, or else `gradient(*inputs)`: a formula that returns a tensor for
    each floating-point input of a scalar function. A tensor output is reduced by seeded random weights.

    Floating-point inputs are copied to float64, which is also the default dtype during the call. A Module
    passed as `function` is copied to float64 too; tensors and modules that a closure holds must be
    converted by the caller. Other inputs, such as labels, are passed unchanged.

    Each input's entries are split into at most `directions` groups and each group is moved along a random
    direction, so every entry is tested, at 5 to 25 calls a group. A group whose left and right slopes
    differ at every step size sits on a kink (ReLU at 0, bilinear sampling on a pixel centre) and is left out.

    Returns the largest difference beyond the finite differences' own uncertainty, relative to the largest
    slope of the same input: under 1e-6 for a right gradient, 1 for a missing one, 2 for a wrong sign.

    Raises ValueError if the function is not finite, repeatable and float64, if more than half of an
    input's groups sit on kinks, or if its value is so large that rounding hides its slope.
    """
    real = [isinstance(x, Tensor) and x.is_floating_point() for x in inputs]
    points = [x.detach().double() if is_real else x for x, is_real in zip(inputs, real, strict=True)]
    free = [i for i, x in enumerate(points) if real[i] and x.numel()]
    if not free or directions < 1:
        raise ValueError("gradient_error needs a floating-point tensor and at least one direction")
    if isinstance(function, torch.nn.Module):
        function = copy.deepcopy(function).double()
    function = _on_copies(function)
    generator = torch.Generator().manual_seed(seed)

    with _float64_by_default():
        output = _checked_output(function, points)
        weights = torch.ones_like(output)
        if output.numel() > 1:
            if gradient is not None:
                raise ValueError("`gradient` needs a function that returns one number")
            weights = torch.randn(output.shape, generator=generator).to(output.device)
        claimed = _formula(gradient, points, free) if gradient else _autograd(function, points, free, weights)

        def error_of(index: int, slopes: Tensor) -> float:
            def at(x: Tensor) -> Tensor:
                return weights * function(*points[:index], x, *points[index + 1 :]).detach()

            moves = list(_directions(points[index], directions, generator))
            measured = [_slope(at, points[index], move, weights * output) for move in moves]
            zero = ROUNDING * float((weights * output).abs().sum())
            return _compare([float((slopes * move).sum()) for move in moves], measured, zero, index)

        return max(error_of(index, slopes) for index, slopes in zip(free, claimed, strict=True))


def _on_copies(function: Callable[..., Any]) -> Callable[..., Any]:
    """Wrap `function` so that it gets copies, since it may change them as `ReLU(inplace=True)` does."""
    return lambda *inputs: function(*(x.clone() if isinstance(x, Tensor) else x for x in inputs))


@contextmanager
def _float64_by_default() -> Iterator[None]:
    before = torch.get_default_dtype()
    torch.set_default_dtype(torch.float64)
    try:
        yield
    finally:
        torch.set_default_dtype(before)


def _checked_output(function: Callable[..., Tensor], points: list[Tensor]) -> Tensor:
    output = function(*points)
    if not isinstance(output, Tensor):
        raise ValueError(f"the function must return one tensor, not a {type(output).__name__}")
    output = output.detach().clone()
    if output.dtype != torch.float64:
        raise ValueError(f"the function returns {output.dtype} for float64 inputs; remove the cast inside it")
    if not output.isfinite().all():
        raise ValueError("the function is not finite at these inputs")
    if not torch.allclose(output, function(*points), rtol=1e-10, atol=1e-12 * float(output.abs().max())):
        raise ValueError("the function gives different values on two calls; turn off dropout and sampling")
    return output


def _autograd(
    function: Callable[..., Tensor], points: list[Tensor], free: list[int], weights: Tensor
) -> Sequence[Tensor]:
    with torch.enable_grad():
        leaves = [x.clone().requires_grad_() if i in free else x for i, x in enumerate(points)]
        total = (weights * function(*leaves)).sum()
        if not total.requires_grad:
            return [torch.zeros_like(points[i]) for i in free]
        return torch.autograd.grad(total, [leaves[i] for i in free], materialize_grads=True)


def _formula(
    gradient: Callable[..., Tensor | Sequence[Tensor]], points: list[Tensor], free: list[int]
) -> Sequence[Tensor]:
    returned = _on_copies(gradient)(*points)
    slopes = [returned] if isinstance(returned, Tensor) else list(returned)
    got, wanted = [tuple(g.shape) for g in slopes], [tuple(points[i].shape) for i in free]
    if got != wanted:
        raise ValueError(f"`gradient` returned shapes {got}, but the floating-point inputs have {wanted}")
    return [g.detach() for g in slopes]


def _directions(point: Tensor, count: int, generator: torch.Generator) -> Iterator[Tensor]:
    size = float(point.abs().mean()) or 1.0
    order = torch.randperm(point.numel(), generator=generator)
    for group in order.tensor_split(min(count, point.numel())):
        # Unequal lengths as well as signs, so that errors in two entries cannot cancel.
        draw = torch.rand(len(group), generator=generator) - 0.5
        move = torch.zeros(point.numel())
        move[group] = size * (draw + 0.5 * draw.sign())
        yield move.reshape(point.shape).to(point.device)


def _slope(at: Callable[[Tensor], Tensor], point: Tensor, move: Tensor, centre: Tensor) -> _Slope:
    """Differentiate along `move` by the five-point rule, at the step size with the least uncertainty."""
    best = _Slope(0.0, math.inf, True)
    gaps: list[float] = []
    moved_both_ways = False
    for step in STEPS:
        changes = [at(point + k * step * move) - centre for k in (-2, -1, OFF_GRID, 1, 2)]
        far_left, left, between, right, far_right = (float(change.sum()) / step for change in changes)
        near, far = (right - left) / 2, (far_right - far_left) / 4
        one_sided_gap = (4 * right - far_right) / 2 + (4 * left - far_left) / 2
        off_curve = between - OFF_GRID * near - OFF_GRID**2 * (right + left) / 2
        gap = abs(one_sided_gap) + abs(near - far) + 4 * abs(off_curve)
        if not math.isfinite(gap):
            continue
        # Rounding error grows as the step shrinks, until the output no longer changes. Stop at either sign.
        if moved_both_ways and not any(change.any() for change in changes):
            return best._replace(uncertainty=20 * best.uncertainty)
        if best.uncertainty < 0.1 * abs(best.value) and gap > 3 * gaps[-1]:
            return best._replace(uncertainty=max(10 * best.uncertainty, gap))
        moved_both_ways |= bool(far_left and far_right)
        gaps.append(gap)
        noise = ROUNDING * float(centre.abs().sum()) / step
        if gap + noise < best.uncertainty:
            best = _Slope((4 * near - far) / 3, gap + noise, False)
        if gap <= 1e-8 * abs(near) + noise and (len(gaps) == 1 or gap < 0.1 * gaps[0]):
            return best
    # A gap that comes from curvature shrinks with the step. One that does not shrink comes from a kink.
    if gaps and min(gaps) > 0.1 * gaps[0] and best.uncertainty > 1e-5 * abs(best.value):
        return best._replace(kinked=True)
    return best


def _compare(claimed: list[float], measured: list[_Slope], zero: float, index: int) -> float:
    largest = max(abs(slope.value) for slope in measured)
    smooth = [
        (value, slope)
        for value, slope in zip(claimed, measured, strict=True)
        if not slope.kinked or slope.uncertainty < 1e-6 * largest
    ]
    if 2 * len(smooth) < len(measured):
        raise ValueError(
            f"input {index} sits on a kink, at the domain's edge or in rounding noise, in "
            f"{len(measured) - len(smooth)} of {len(measured)} directions; add a little noise to it"
        )
    if not all(math.isfinite(value) for value, _ in smooth):
        raise ValueError(f"the gradient for input {index} holds NaN or infinity where the function is smooth")
    excess = max(abs(value - slope.value) - slope.uncertainty for value, slope in smooth)
    if excess > 0:
        return excess / max(max(abs(value), abs(slope.value)) for value, slope in smooth)
    if zero < max(abs(value) for value, _ in smooth) < 10 * min(slope.uncertainty for _, slope in smooth):
        raise ValueError(
            f"rounding hides the slope for input {index}; remove large constants from the function"
        )
    return 0.0
