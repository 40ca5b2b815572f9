"""Generated videos: objects at known poses over a photograph."""

from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from checks.common.pixels import lattice
from checks.equivariance.data.materials import draw_backdrop, draw_objects
from checks.equivariance.data.motions import MOTIONS, draw_poses
from claimtest import Trial

TEST_FRAMES = 64
MARGIN = 12  # Pixels of photograph beyond the frame, for the camera to move into.
# A mild disturbance of each kind, as a standard deviation from frame to frame: of the log of a gain, of the
# log of each channel's gain, of each pixel, and of the camera's position in pixels.
MILD = {"lighting": 0.05, "colour": 0.05, "noise": 0.02, "camera": 0.25}


@dataclass(frozen=True)
class Scene:
    """What a training video shows. `severity` counts in units of `MILD[disturbance]`."""

    motion: str = "translation"
    objects: str = "sprites"
    count: int = 2
    frames: int = 79
    photo: str = "fundus"
    region: str = "all"
    disturbance: str = "noise"
    severity: float = 0.0

    def __post_init__(self) -> None:
        if self.disturbance not in MILD:
            raise ValueError(f"unknown disturbance `{self.disturbance}`; use one of {', '.join(MILD)}")


@dataclass(frozen=True)
class Video:
    frames: Tensor  # (n, 3, height, width), in [0, 1]
    poses: Tensor  # (n, objects, 4), within the frame
    empty: Tensor  # (3, height, width): the undisturbed background


def film(trial: Trial, scene: Scene, *, take: int = 0, change: str = "") -> Video:
    """The seed's training video, which is take 0, or another take with the same objects and background.

    Take 1, for testing, follows a smooth path. `change` replaces the objects' `outline`, or each whole `object`.
    """
    # A stream for each part, so that changing one part leaves the others as they were.
    things, place, path, chance = (
        np.random.default_rng([trial.seed, k]) for k in (0, 1, 2 + 2 * take, 3 + 2 * take)
    )
    test = take == 1
    motion = MOTIONS[scene.motion]
    objects = draw_objects(trial, things, scene.objects, scene.count, change=change)
    backdrop = draw_backdrop(trial, place, scene.photo, motion.side + 2 * MARGIN)
    length = TEST_FRAMES if test else scene.frames
    poses = draw_poses(path, motion, scene.count, length, region=scene.region, smooth=test)

    def jitter(kind: str, *shape: int) -> Tensor:
        if kind != scene.disturbance or not scene.severity:
            return torch.zeros([length] + [1] * len(shape))
        return scene.severity * MILD[kind] * torch.from_numpy(chance.normal(size=(length, *shape))).float()

    size = (motion.side, motion.side)
    pan = jitter("camera", 1, 2).clamp(-MARGIN, MARGIN)
    poses[..., :2] -= pan
    view = 2 * (lattice(size, pan) + MARGIN + pan.unsqueeze(1)) / (backdrop.shape[-1] - 1) - 1
    behind = functional.grid_sample(backdrop.expand(length, -1, -1, -1), view, align_corners=True)
    frames = paint(behind, objects, poses, motion.radius)
    frames = frames * (jitter("lighting", 1, 1, 1) + jitter("colour", 3, 1, 1)).exp() + jitter(
        "noise", 3, *size
    )
    empty = backdrop[:, MARGIN:-MARGIN, MARGIN:-MARGIN]
    return Video(*(part.to(trial.device) for part in (frames.clamp(0, 1), poses, empty)))


def paint(frames: Tensor, objects: Tensor, poses: Tensor, radius: float) -> Tensor:
    """Lay objects over frames, the last on top; an object's canvas reaches `radius` pixels at scale 1.

    Shapes: frames (n, 3, height, width), objects (k, 4, side, side), poses (n, k, 4).
    """
    across, down = lattice((frames.shape[-2], frames.shape[-1]), frames).unbind(-1)
    for thing, pose in zip(objects, poses.unbind(1), strict=True):
        x, y, angle, scale = pose.T[..., None, None]
        dx, dy = (across - x) / (radius * scale), (down - y) / (radius * scale)
        grid = torch.stack([dx * angle.cos() + dy * angle.sin(), dy * angle.cos() - dx * angle.sin()], dim=-1)
        layer = functional.grid_sample(thing.expand(len(frames), -1, -1, -1), grid, align_corners=False)
        frames = frames * (1 - layer[:, 3:]) + layer[:, :3]
    return frames
