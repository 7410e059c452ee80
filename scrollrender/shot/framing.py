"""How much of a level the camera sees, and where it may go."""

import math
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point, Rect, Size


class Framing(NamedTuple):
    extent: Point  # The unzoomed view in level pixels. Whole numbers, unless motion is smooth.
    scale: int | None = None  # Without one, each output has its own.
    size: Size | None = None  # The exact picture. The view is cropped to it, or centred in it.
    smooth: bool = False
    zooms: bool = False
    why_no_zoom: str | None = None
    loops: bool = False

    @property
    def view(self) -> Size:
        width, height = map(math.ceil, self.extent)
        return width, height

    @property
    def centres_small_levels(self) -> bool:
        return self.zooms or self.size is not None

    @property
    def depends_on_scale(self) -> bool:
        """Whether frames are rendered at their final scale, rather than enlarged afterwards."""
        return self.smooth or self.size is not None


class Reach(NamedTuple):
    """The least and greatest positions of the unzoomed view's corner, both included."""

    least: Point
    most: Point


def camera_limits(bounds: Rect, framing: Framing, zooms: Floats) -> tuple[Floats, Floats]:
    """A row of least positions, and one of greatest, for each zoom."""
    extent = np.array(framing.extent)
    hidden = (extent - extent / zooms[:, np.newaxis]) / 2  # Of the unzoomed view, on each side.
    least, most = bounds.corner - hidden, bounds.far_corner - extent + hidden
    if framing.centres_small_levels:
        least = np.minimum(least, (least + most) / 2)
    return least, np.maximum(most, least)


def camera_reach(bounds: Rect, framing: Framing, zoom: float = 1.0) -> Reach:
    least, most = camera_limits(bounds, framing, np.array([zoom]))
    return Reach(tuple(least[0].tolist()), tuple(most[0].tolist()))


def finalised(framing: Framing, times: int) -> Framing:
    """With an exact size, which is `times` what it had or would have at scale 1."""
    (width, height), scale = framing.view, framing.scale or 1
    width, height = framing.size or (width * scale, height * scale)
    return framing._replace(scale=scale * times, size=(width * times, height * times))


def rendered_scale(framing: Framing) -> int:
    return (framing.scale or 1) if framing.depends_on_scale else 1


def picture_size(framing: Framing) -> Size:
    """Of the frames as they are rendered."""
    (width, height), scale = framing.view, rendered_scale(framing)
    return framing.size or (width * scale, height * scale)
