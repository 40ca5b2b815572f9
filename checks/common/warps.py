"""Batched affine and homography warps, and bilinear sampling under them.

Conventions:

- A point is (x, y), with x to the right and y down. An image's frame is [-1, 1] on both axes, and -1 and 1
  fall on the centres of its outermost pixels, so one unit is (size - 1) / 2 pixels.
- A warp is a 3 x 3 matrix M that acts on the column (x, y, 1); the result is divided by its third entry.
- Sampling pulls: output(x) = source(M x). Sampling under A, and that result under B, equals sampling once
  under A @ B, apart from the second interpolation and the crop.
- Leading dimensions broadcast, and results keep the device and dtype of the arguments.
"""

import torch
from torch import Tensor
from torch.nn import functional

AFFINE = 6
HOMOGRAPHY = 8
_SMALLEST_DENOMINATOR = 1e-8


def to_matrix(parameters: Tensor) -> Tensor:
    """Turn warp parameters into matrices; zero is the identity.

    The rows are (1 + p1, p2, p3), (p4, 1 + p5, p6), (p7, p8, 1). Six parameters are an affine map, with
    p7 = p8 = 0. Shapes: parameters (..., 6) or (..., 8); returns (..., 3, 3).
    """
    count = parameters.shape[-1]
    _require_count(count)
    return functional.pad(parameters, (0, 9 - count)).unflatten(-1, (3, 3)) + _identity(parameters)


def to_parameters(matrices: Tensor, count: int) -> Tensor:
    """Invert `to_matrix`, after dividing by the bottom-right entry. A count of 6 drops p7 and p8.

    Shapes: matrices (..., 3, 3); returns (..., count).
    """
    _require_count(count)
    return (matrices / matrices[..., 2:, 2:] - _identity(matrices)).flatten(-2)[..., :count]


def transform_points(matrices: Tensor, points: Tensor) -> Tensor:
    """Apply warps to points.

    A denominator within 1e-8 of zero is replaced by 1e-8, so that a point on the horizon goes far outside
    the frame instead of becoming NaN. Shapes: matrices (..., 3, 3), points (..., n, 2); returns (..., n, 2).
    """
    lifted = functional.pad(points, (0, 1), value=1.0).mT
    # A row at a time: against a shared pixel grid each is one plain matrix product, which is faster.
    x, y, w = ((row.contiguous().unsqueeze(-2) @ lifted).squeeze(-2) for row in matrices.unbind(-2))
    w = w.masked_fill(w.abs() < _SMALLEST_DENOMINATOR, _SMALLEST_DENOMINATOR)
    return torch.stack([x / w, y / w]).movedim(0, -1)


def frame_corners(like: Tensor) -> Tensor:
    """The frame's corners, clockwise from the top left: (4, 2), with the device and dtype of `like`."""
    return like.new_tensor([[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]])


def fit_affine(displacements: Tensor) -> Tensor:
    """The affine map that moves the frame's corners nearest, in least squares, to corners + displacements.

    Shapes: displacements (..., 4, 2), in the order of `frame_corners`; returns (..., 3, 3).
    """
    design = functional.pad(frame_corners(displacements), (0, 1), value=1.0)
    # The design's columns are orthogonal, each of squared norm 4, so its pseudo-inverse is a transpose.
    return to_matrix((displacements.mT @ design / 4).flatten(-2))


def fit_homography(displacements: Tensor) -> Tensor:
    """The homography that takes the frame's corners exactly to corners + displacements.

    Shapes: displacements (..., 4, 2), in the order of `frame_corners`; returns (..., 3, 3).
    """
    source = frame_corners(displacements).expand_as(displacements)
    target = source + displacements
    lifted = functional.pad(source, (0, 1), value=1.0)
    zeros = torch.zeros_like(lifted)
    x_rows = torch.cat([lifted, zeros, -source * target[..., :1]], dim=-1)
    y_rows = torch.cat([zeros, lifted, -source * target[..., 1:]], dim=-1)
    system = torch.cat([x_rows, y_rows], dim=-2)
    return to_matrix(torch.linalg.solve(system, displacements.mT.flatten(-2).unsqueeze(-1)).squeeze(-1))


def random_displacements(
    count: int,
    *,
    corner_sd: float,
    shift_sd: float,
    generator: torch.Generator | None = None,
    device: torch.device | str = "cpu",
    dtype: torch.dtype = torch.float32,
) -> Tensor:
    """Gaussian noise on each corner and axis, plus a Gaussian shift that the four corners share.

    The deviations are in frame units. Numbers are drawn on the CPU, from `generator` or else the global one,
    so a seed gives the same draw on every device. Returns (count, 4, 2), for `fit_affine` or
    `fit_homography`.
    """
    noise = torch.randn(count, 5, 2, generator=generator, device="cpu", dtype=dtype)
    return (corner_sd * noise[:, :4] + shift_sd * noise[:, 4:]).to(device)


def pixel_grid(size: tuple[int, int], like: Tensor, *, align_corners: bool = True) -> Tensor:
    """The (x, y) of each pixel centre in an image of `size` (height, width): (height, width, 2).

    With `align_corners` false, -1 and 1 are the image's outer edges instead of its outermost pixel centres.
    """
    y, x = (
        (2 * torch.arange(n, device=like.device, dtype=like.dtype) - (n - 1))
        / (max(n - 1, 1) if align_corners else n)
        for n in size
    )
    return torch.stack(torch.meshgrid(x, y, indexing="xy"), dim=-1)


def sample(
    images: Tensor,
    matrices: Tensor,
    size: tuple[int, int] | None = None,
    *,
    padding: str = "zeros",
    align_corners: bool = True,
) -> Tensor:
    """Sample bilinearly: output(x) = image(M x), differentiable in both, with no anti-aliasing.

    `size` is the output's (height, width), by default the input's. A neighbour outside the image is zero
    under `padding="zeros"`; "border" and "reflection" extend the image. At a whole pixel coordinate the
    derivative is the slope towards the next pixel. Shapes: images (n or 1, channels, rows, columns),
    matrices (n, 3, 3); returns (n, channels, height, width).
    """
    size = size or (images.shape[-2], images.shape[-1])
    points = pixel_grid(size, matrices, align_corners=align_corners).flatten(0, 1)
    grid = transform_points(matrices, points).unflatten(-2, size)
    return functional.grid_sample(
        images.expand(len(matrices), -1, -1, -1), grid, padding_mode=padding, align_corners=align_corners
    )


def _identity(like: Tensor) -> Tensor:
    return torch.eye(3, device=like.device, dtype=like.dtype)


def _require_count(count: int) -> None:
    if count not in (AFFINE, HOMOGRAPHY):
        raise ValueError(f"a warp has {AFFINE} (affine) or {HOMOGRAPHY} (homography) parameters, not {count}")
