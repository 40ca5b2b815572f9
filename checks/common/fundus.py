"""Photographs of the retina."""

from pathlib import Path

from PIL import Image


def green_channel(path: Path) -> Image.Image:
    """The channel in which vessels show best, as floats from 0 to 255."""
    with Image.open(path) as photograph:
        return photograph.getchannel("G").convert("F")
