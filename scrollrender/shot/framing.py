"""How much of a level the camera sees, and where it may go."""

import math
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point, Rect, Size
from scrollrender.shot.glide import HALF

NEARLY_WHOLE = 1.03  # A level that is this much larger than the view still counts as whole.


class Framing(NamedTuple):
    """How a level's pixels become a picture's."""

    extent: Point  # The unzoomed view in level pixels. Whole numbers, unless motion is smooth.
    scale: int = 1  # Output pixels to one of the level's, at zoom 1.
    size: Size | None = (
        None  # The exact size, if one is set. The view is cropped to it, or centred in it.
    )
    smooth: bool = False
    zooms: bool = False
    why_no_zoom: str | None = None
    loops: bool = False
    suits_showcase: bool = False  # The tool chose the scale for a showcase, the only path.
    showcase_zoom: float = 1.0  # The zoom that such a showcase opens with.

    def settled(self, positions: Floats) -> Floats:
        """Round positions to whole pixels, unless motion is smooth."""
        return positions if self.smooth else np.floor(positions + HALF)

    @property
    def view(self) -> Size:
        width, height = map(math.ceil, self.extent)
        return width, height

    @property
    def centres_small_levels(self) -> bool:
        return self.zooms or self.size is not None

    @property
    def depends_on_scale(self) -> bool:
        """Whether another scale would show other pixels, rather than the same ones enlarged."""
        return self.smooth or self.size is not None


class Reach(NamedTuple):
    """The least and greatest positions of the unzoomed view's corner, both included."""

    least: Point
    most: Point


def camera_limits(bounds: Rect, framing: Framing, zooms: Floats) -> tuple[Floats, Floats]:
    """Return the camera's least and its greatest positions, each with a row for each zoom."""
    extent = np.array(framing.extent)
    hidden = (extent - extent / zooms[:, np.newaxis]) / 2  # What a zoom crops from each side.
    least, most = bounds.corner - hidden, bounds.far_corner - extent + hidden
    if framing.centres_small_levels:
        least = np.minimum(least, (least + most) / 2)
    return least, np.maximum(most, least)


def camera_reach(bounds: Rect, framing: Framing, zoom: float = 1.0) -> Reach:
    least, most = camera_limits(bounds, framing, np.array([zoom]))
    return Reach(tuple(least[0].tolist()), tuple(most[0].tolist()))


def enlarged(framing: Framing, times: int, *, exact: bool) -> Framing:
    """Multiply the scale. With `exact`, the picture's size is fixed as well."""
    width, height = picture_size(framing)
    size = (width * times, height * times) if exact or framing.size else None
    return framing._replace(scale=framing.scale * times, size=size)


def picture_size(framing: Framing) -> Size:
    width, height = framing.view
    return framing.size or (width * framing.scale, height * framing.scale)
