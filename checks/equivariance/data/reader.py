"""Frames of a video file."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor


def read_video(path: Path, *, size: tuple[int, int], every: int = 1) -> Tensor:
    """Every `every`-th frame, shrunk by area to `size` = (height, width): (n, 3, height, width) in [0, 1]."""
    import av  # Only the claims on real video need PyAV.

    try:
        with path.open("rb") as file, av.open(file, mode="r") as container:
            frames = [
                frame.reformat(size[1], size[0], "rgb24", interpolation="AREA").to_ndarray()
                for stream in container.streams.video[:1]
                for index, frame in enumerate(container.decode(stream))
                if index % every == 0
            ]
    except (av.FFmpegError, OSError) as error:
        raise ValueError(f"{path} cannot be read as a video: {error.strerror}") from None
    if not frames:
        raise ValueError(f"{path} holds no video frames")
    return torch.from_numpy(np.stack(frames)).permute(0, 3, 1, 2) / 255
