"""The warps: fixed resamplings, under which a rotation or a scaling about a centre becomes a shift."""

import math
from dataclasses import dataclass

import torch
from torch import Tensor

from checks.common.pixels import lattice, read

RINGS, SPOKES = 16, 36
INNER = 4.0  # The innermost ring's radius, in pixels.


@dataclass(frozen=True)
class Chart:
    """Cells laid over a frame of `frame` = (height, width) pixels.

    Under `none` a cell is a pixel. Under `polar` and `log-polar` cell (x, y) lies at c + r (cos t, sin t),
    where t = 2 pi x / SPOKES, and r or log r grows evenly with y, from INNER to the frame's edge. The centre c
    is `offset` = (x, y) pixels from the frame's middle.
    """

    warp: str
    frame: tuple[int, int]
    offset: tuple[float, float] = (0.0, 0.0)

    def __post_init__(self) -> None:
        if self.warp not in ("none", "polar", "log-polar"):
            raise ValueError(f"unknown warp `{self.warp}`; use none, polar or log-polar")

    @property
    def periodic(self) -> bool:
        return self.warp != "none"

    @property
    def size(self) -> tuple[int, int]:
        return (RINGS, SPOKES) if self.periodic else self.frame

    @property
    def ring_step(self) -> float:
        """The growth of r, or of log r, from one ring to the next."""
        outer = (min(self.frame) - 1) / 2
        return (math.log(outer / INNER) if self.warp == "log-polar" else outer - INNER) / (RINGS - 1)

    def to_pixels(self, cells: Tensor) -> Tensor:
        """Shapes: (..., 2) to (..., 2)."""
        if not self.periodic:
            return cells
        angle, rise = cells[..., :1] * math.tau / SPOKES, cells[..., 1:] * self.ring_step
        radius = INNER * rise.exp() if self.warp == "log-polar" else INNER + rise
        return self._centre(cells) + radius * torch.cat([angle.cos(), angle.sin()], dim=-1)

    def to_cells(self, pixels: Tensor) -> Tensor:
        """The inverse of `to_pixels`."""
        if not self.periodic:
            return pixels
        x, y = (pixels - self._centre(pixels)).unbind(-1)
        radius = torch.hypot(x, y).clamp(min=1e-3)
        rise = (radius / INNER).log() if self.warp == "log-polar" else radius - INNER
        return torch.stack([torch.atan2(y, x) % math.tau * SPOKES / math.tau, rise / self.ring_step], dim=-1)

    def apply(self, frames: Tensor) -> Tensor:
        """Shapes: frames (n, channels, *frame); returns (n, channels, *size)."""
        return read(frames, self.to_pixels(lattice(self.size, frames))) if self.periodic else frames

    def undo(self, maps: Tensor) -> Tensor:
        """Resample cells into frames. Outside `covered`, a pixel takes the nearest ring's value."""
        if not self.periodic:
            return maps
        closed = torch.cat([maps, maps[..., :1]], dim=-1)
        return read(closed, self.to_cells(lattice(self.frame, maps)))

    def covered(self, like: Tensor) -> Tensor:
        """Which pixels lie within the cells: (height, width)."""
        row = self.to_cells(lattice(self.frame, like))[..., 1]
        return (row >= 0) & (row <= self.size[0] - 1)

    def _centre(self, like: Tensor) -> Tensor:
        return (like.new_tensor(self.frame[::-1]) - 1) / 2 + like.new_tensor(self.offset)
