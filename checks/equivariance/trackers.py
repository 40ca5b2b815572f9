"""Trained models, and the two stand-ins that controls use, behind one interface."""

import math
from dataclasses import dataclass
from typing import Protocol

import torch
from torch import Tensor

from checks.equivariance.data.scenes import Video
from checks.equivariance.method.charts import Chart
from checks.equivariance.method.design import Design
from checks.equivariance.method.network import AutoEncoder
from checks.equivariance.training import MODELS, train
from claimtest import Trial


class Tracker(Protocol):
    def locate(self, video: Video) -> Tensor:
        """Latents (n, points, 2), in the chart's cells."""

    def paint(self, latents: Tensor, video: Video) -> Tensor:
        """Frames for these latents. The method does not look at `video`."""


@dataclass
class Trained:
    network: AutoEncoder
    chart: Chart

    def locate(self, video: Video) -> Tensor:
        return self.network.encode(self.chart.apply(video.frames))

    def paint(self, latents: Tensor, video: Video) -> Tensor:
        others = self.chart.apply(video.frames.roll(len(latents) // 2, dims=0))
        return self.chart.undo(self.network.logits(latents, others).sigmoid())


@dataclass
class Background:
    """The background alone: the median training frame, with keypoints that never move."""

    median: Tensor
    keypoints: int

    def locate(self, video: Video) -> Tensor:
        return self.median.new_zeros(len(video.frames), self.keypoints, 2)

    def paint(self, latents: Tensor, video: Video) -> Tensor:
        return self.median.expand(len(latents), -1, -1, -1)


@dataclass
class Oracle:
    """The true answer with a little noise. Spare keypoints lie two pixels along each object's axis."""

    chart: Chart
    keypoints: int

    def locate(self, video: Video) -> Tensor:
        centres, angles = video.poses[..., :2], video.poses[..., 2:3]
        points = torch.cat([centres, centres + 2 * torch.cat([angles.cos(), angles.sin()], dim=-1)], dim=1)
        cells = self.chart.to_cells(points[:, : self.keypoints])
        return cells + 0.01 * torch.randn_like(cells)

    def paint(self, latents: Tensor, video: Video) -> Tensor:
        return video.frames + 0.002 * torch.randn_like(video.frames)


def fit(trial: Trial, video: Video, chart: Chart, design: Design, restarts: int) -> list[Tracker]:
    """A tracker from each start that did not diverge, the lowest training loss first; none if all did."""
    if design.model == "background":
        return [Background(video.frames.median(0).values, design.keypoints)]
    if design.model == "oracle":
        return [Oracle(chart, design.keypoints)]
    frames = chart.apply(video.frames)
    runs = [train(frames, design, chart.periodic, 100 * trial.seed + start) for start in range(restarts)]
    trackers: list[Tracker] = []
    for run in sorted(runs, key=lambda run: float(run["loss"])):
        if math.isfinite(run["loss"]):
            network = MODELS[design.model](design, frames, chart.periodic)
            network.load_state_dict(run["weights"])
            trackers.append(Trained(network.to(frames.device).eval().requires_grad_(False), chart))
    return trackers
