"""From a claim's arguments to a training video and the best of several starts."""

from dataclasses import dataclass, fields, replace
from typing import Any

from torch import Tensor

from checks.equivariance.data.motions import MOTIONS
from checks.equivariance.data.scenes import Scene, Video, film
from checks.equivariance.method.charts import Chart
from checks.equivariance.method.design import Design
from checks.equivariance.metrics import Match, match, squared_error
from checks.equivariance.trackers import Background, Tracker, fit
from claimtest import Trial

RESTARTS = 3
# The peak rates that did best on pilot seeds, by model and bottleneck, where not that of `Design`.
RATES = {
    ("group", "softargmax"): 0.006,
    ("vector", "softargmax"): 0.002,
    ("method", "sigmoid"): 0.04,
    ("method", "vector"): 0.006,
}


@dataclass(frozen=True)
class Experiment:
    trial: Trial
    scene: Scene
    chart: Chart
    training: Video
    starts: list[Tracker]
    tracker: Tracker  # The best start, or the background alone if every start diverged.
    match: Match

    def test(self, *, take: int = 1, change: str = "", **altered: Any) -> Video:
        """An unseen video of the same scene, apart from what is `altered`."""
        return film(
            self.trial, replace(replace(self.scene, region="all"), **altered), take=take, change=change
        )

    def positions(self, video: Video) -> Tensor:
        return self.match.positions(self.tracker.locate(video))

    def error(self, video: Video) -> float:
        """The mean distance from the true positions, in pixels."""
        return float((self.positions(video) - video.poses[..., :2]).norm(dim=-1).mean())

    def reconstruct(self, video: Video) -> Tensor:
        return self.tracker.paint(self.tracker.locate(video), video)

    def mse(self, painted: Tensor, video: Video) -> float:
        return squared_error(painted, video.frames, self.chart.covered(painted))

    def residual(self, painted: Tensor, video: Video) -> float:
        """The squared error, as a share of that of the empty background: 0 is perfect, and 1 paints no object."""
        return self.mse(painted, video) / self.mse(video.empty, video)


def prepare(
    trial: Trial, *, restarts: int = RESTARTS, pivot_error: float = 0.0, **settings: Any
) -> Experiment:
    """`settings` are fields of `Scene` and `Design`. The warp's centre is `pivot_error` pixels to the right."""
    scene = Scene(
        **{field.name: settings.pop(field.name) for field in fields(Scene) if field.name in settings}
    )
    settings.setdefault("keypoints", scene.count)
    design = Design(**settings)
    design = replace(
        design, rate=settings.get("rate", RATES.get((design.model, design.bottleneck), design.rate))
    )
    motion = MOTIONS[scene.motion]
    chart = Chart(motion.warp, (motion.side, motion.side), (float(pivot_error), 0.0))
    video = film(trial, scene)
    starts = fit(trial, video, chart, design, restarts)
    best = starts[0] if starts else Background(video.frames.median(0).values, design.keypoints)
    return Experiment(
        trial, scene, chart, video, starts, best, match(chart, best.locate(video), video.poses[..., :2])
    )
