"""One look for every paper's figures."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

# Okabe and Ito's palette, which stays distinct under the common kinds of colour blindness.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000", "#999999")
MARKERS = "osD^vPX*"
WIDTH = 8.0


def panels(rows: int = 1, columns: int = 1, *, height: float = 3.0) -> tuple[Figure, Any]:
    """A page-wide figure and a flat array of its axes; `height` is a row's, in inches."""
    figure = Figure(figsize=(WIDTH if columns > 1 else 0.7 * WIDTH, rows * height), layout="constrained")
    axes = figure.subplots(rows, columns, squeeze=False).ravel()
    for axis in axes:
        axis.spines[["top", "right"]].set_visible(False)
        axis.set_prop_cycle(color=COLOURS)
    return figure, axes


def image_rows(
    rows: Mapping[str, Sequence[Any] | Any], *, titles: Sequence[str] = (), **style: Any
) -> Figure:
    """Labelled rows of images, each (H, W), (1, H, W) or (3, H, W); `style` goes to `imshow`."""
    columns = max(len(images) for images in rows.values())
    side = min(2.0, (WIDTH - 1.2) / columns)
    figure = Figure(figsize=(side * columns + 1.2, side * len(rows) + 0.4), layout="constrained")
    grid = figure.subplots(len(rows), columns, squeeze=False)
    for axes, (label, images) in zip(grid, rows.items(), strict=True):
        for axis in axes:
            axis.set(xticks=[], yticks=[], frame_on=False)
        for axis, image in zip(axes, images, strict=False):
            pixels = np.asarray(image.detach().cpu() if hasattr(image, "detach") else image)
            pixels = np.moveaxis(pixels, 0, -1).squeeze() if pixels.ndim == 3 else pixels
            axis.imshow(pixels, **({"cmap": "gray", "vmin": 0, "vmax": 1} | style))
        axes[0].set_ylabel(label, rotation=0, ha="right", va="center", fontsize=9)
    for axis, title in zip(grid[0], titles, strict=False):
        axis.set_title(title, fontsize=9)
    return figure
