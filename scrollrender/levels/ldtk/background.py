"""A level's background image."""

from typing import NamedTuple

import numpy as np

from scrollrender.levels.arrangements import Scatter, image_layer
from scrollrender.levels.ldtk.definitions import Definitions
from scrollrender.levels.model import FaultyArt, Style, TileLayer
from scrollrender.levels.nodes import Node
from scrollrender.levels.pictures import Picture
from scrollrender.levels.sources import beside
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Size, round_half_up
from scrollrender.settings.limits import IMAGE_PIXELS

LAYER_NAME = "background"


class BackgroundAxis(NamedTuple):
    """The part of the background image that shows along one axis, and its position."""

    corner: float
    start: float
    length: float
    scale: float

    def source_pixels(self, side: int) -> Ints:
        shown = np.arange(min(max(round_half_up(self.length * self.scale), 1), side))
        return (self.start + (shown + 0.5) / self.scale).astype(np.int64)


def read_background(level: Node, size: Size, defs: Definitions) -> TileLayer:
    try:
        # Even in a separate level file, the path is relative to the project.
        image = defs.images.read(
            beside(defs.project.file, level.text("bgRelPath")), level, all_frames=True
        )
    except FaultyArt as error:
        nowhere = Scatter(*np.zeros((3, 0), np.int64))
        return TileLayer(Style(LAYER_NAME), [], nowhere, "image", faults=(error.fault,))
    if level.text("bgPos", "") == "Repeat":
        corner = (0.0, 0.0)
        columns, rows = (
            (np.arange(side) - round_half_up((side - step) * level.fraction(f"bgPivot{axis}", 0)))
            % step
            for side, step, axis in zip(size, (image.width, image.height), "XY", strict=True)
        )
    else:
        across, down = _as_saved(level) if "__bgPos" in level else _fitted(level, image, size)
        corner = (across.corner, down.corner)
        columns, rows = across.source_pixels(size[0]), down.source_pixels(size[1])
    IMAGE_PIXELS.check(len(columns) * len(rows), level)
    return image_layer(Style(LAYER_NAME, offset=corner), image.sampled(columns, rows))


def _as_saved(level: Node) -> list[BackgroundAxis]:
    position = level.child("__bgPos")
    corner, crop = position.numbers("topLeftPx", 2), position.numbers("cropRect", 4)
    scales = position.numbers("scale", 2)
    if min(scales) <= 0:
        raise position.error("the background's scale must be above zero")
    return list(map(BackgroundAxis, corner, crop[:2], crop[2:], scales))


def _fitted(level: Node, image: Picture, size: Size) -> list[BackgroundAxis]:
    """Work out the image's position, which a level lacks if it was saved without the image."""
    sides = image.width, image.height
    stretch = [side / source for side, source in zip(size, sides, strict=True)]
    scales_by_mode = {
        "Unscaled": [1.0] * 2,
        "Contain": [min(stretch)] * 2,
        "Cover": [max(stretch)] * 2,
        "Crop": [max(stretch)] * 2,
        "CoverDirty": stretch,
    }
    scales = scales_by_mode[level.choice("bgPos", scales_by_mode, "Cover")]
    axes = []
    for side, source, scale, axis in zip(size, sides, scales, "XY", strict=True):
        pivot, length = level.fraction(f"bgPivot{axis}", 0.5), min(source, side / scale)
        corner = int(pivot * (side - length * scale))
        axes.append(BackgroundAxis(corner, pivot * (source - length), length, scale))
    return axes
