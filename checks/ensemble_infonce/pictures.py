"""Figures: embeddings before and after alignment, what retrieval returns, and how far encoders disagree."""

from collections.abc import Mapping

import numpy as np
import torch
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from torch import Tensor

from checks.common.plots import COLOURS, panels
from checks.ensemble_infonce.karcher import geodesic
from checks.ensemble_infonce.retrieval import ranked_hits

POINTS = 600
QUERIES, NEIGHBOURS = 6, 7
DEPTH = 200


def spoilt(negated: int) -> str:
    """The end of a caption, which owns up to a control's spoilt maps."""
    return f" The last {negated} maps are spoilt on purpose, by a change of sign." if negated else ""


def principal_plane(points: Tensor) -> Tensor:
    """The two directions (2, d) in which the points (n, d) spread most."""
    plane: Tensor = torch.linalg.svd(points - points.mean(dim=0), full_matrices=False).Vh[:2]
    return plane


def embedding_rows(rows: Mapping[str, Tensor], colours: Tensor, names: list[str] | None = None) -> Figure:
    """A row for each stack of embeddings (m, n, d), all seen in the first one's principal plane."""
    first = next(iter(rows.values()))
    plane = principal_plane(first[0])
    figure, axes = panels(len(rows), len(first), height=7.6 / len(first))
    shades = colours[:POINTS].numpy()
    grid = axes.reshape(len(rows), -1)
    for row, (label, stack) in zip(grid, rows.items(), strict=True):
        for axis, points in zip(row, (stack[:, :POINTS] @ plane.T).numpy(), strict=True):
            axis.scatter(*points.T, c=shades, cmap="tab10", vmin=0, vmax=10, s=4, linewidths=0)
            axis.set(xlim=(-1.05, 1.05), ylim=(-1.05, 1.05), xticks=[], yticks=[], aspect="equal")
        row[0].set_ylabel(label, fontsize=9)
    titles = names or ["Anchor", *(f"Encoder {number}" for number in range(2, len(first) + 1))]
    for axis, title in zip(grid[0], titles, strict=True):
        axis.set_title(title, fontsize=9)
    return figure


def retrieval_picture(
    label: str, embeddings: Tensor, members: Tensor, images: Tensor, labels: Tensor
) -> Figure:
    """Precision by depth beside that of the single encoders, and the first queries' neighbours."""
    figure, (curves, mosaic) = panels(1, 2)
    depths = np.arange(1, DEPTH + 1)

    def precision(points: Tensor) -> np.ndarray:
        return np.asarray(ranked_hits(points, labels, DEPTH).mean(axis=0).cumsum() / depths)

    singles = curves.plot(depths, np.stack([precision(one) for one in members]).T, color="0.7", linewidth=1)
    own = curves.plot(depths, precision(embeddings), color=COLOURS[0], linewidth=2)
    curves.legend([own[0], singles[0]], [label, "single encoders"], frameon=False)
    curves.set(xscale="log", xlabel="Neighbours retrieved", ylabel="Share in the query's class")

    others = (embeddings[:QUERIES] @ embeddings.T).fill_diagonal_(-2).topk(NEIGHBOURS).indices
    shown = torch.cat([torch.arange(QUERIES)[:, None], others], dim=1)
    tiles = images[shown].expand(-1, -1, 3, -1, -1).permute(0, 3, 1, 4, 2)
    mosaic.imshow(
        tiles.flatten(2, 3).flatten(0, 1).clamp(0, 1).numpy(), extent=(0, NEIGHBOURS + 1, QUERIES, 0)
    )
    for row, column in (labels[shown] != labels[:QUERIES, None]).nonzero().tolist():
        mosaic.add_patch(Rectangle((column + 0.05, row + 0.05), 0.9, 0.9, fill=False, color=COLOURS[1], lw=2))
    mosaic.axvline(1, color="white", linewidth=3)
    mosaic.set_title("Query, then its neighbours; wrong ones framed", fontsize=9)
    mosaic.set_axis_off()
    return figure


def angle_histograms(stacks: Mapping[str, Tensor]) -> Figure:
    """For each stack (m, n, d), the angles between its first member and the others."""
    figure, (axis,) = panels()
    for label, stack in stacks.items():
        angles = geodesic(stack[1:], stack[0]).rad2deg().flatten().numpy()
        axis.hist(angles, bins=np.arange(0, 181, 2), density=True, histtype="step", linewidth=2, label=label)
    axis.set(xlabel="Angle to the anchor's embedding (degrees)", ylabel="Density", xlim=(0, 180))
    axis.legend(frameon=False)
    return figure


def anchor_scores(scores: list[dict[str, float]], singles: list[dict[str, float]]) -> Figure:
    """Each anchor's ensemble beside that anchor alone."""
    figure, axes = panels(1, 2)
    anchors = range(1, len(scores) + 1)
    for axis, (metric, name) in zip(
        axes, {"recall_at_1": "Recall@1", "map_at_r": "MAP@R"}.items(), strict=True
    ):
        axis.plot(anchors, [score[metric] for score in scores], "o", label="ensemble")
        axis.plot(anchors, [score[metric] for score in singles], "s", label="the anchor alone")
        axis.set(xlabel="Anchor", ylabel=name, xticks=anchors)
    figure.legend(*axes[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)
    return figure
