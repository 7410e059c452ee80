"""The part of a level that is in the picture, and where each layer stands in it.

Each array has a row of x, y for each frame, in level pixels.
"""

import math
from typing import NamedTuple

import numpy as np

from scrollrender.levels.arrangements import Repeated, Tiling
from scrollrender.levels.model import Layer, Parallax, TileLayer
from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Size
from scrollrender.shot.model import Shot


class Sights(NamedTuple):
    """The rectangle of the level that each frame shows."""

    start: Floats  # The top-left corner of what is seen of the level.
    size: Floats
    inset: Floats  # How far `start` is from the view's corner, which may be outside the level.
    centre: Floats  # The centre of the view, which parallax follows.
    beyond: Floats  # How far a zoom out has moved the view's corner.
    seconds: Floats  # The time, for layers that drift.


def sights_of(shot: Shot, frames: Ints | slice = slice(None)) -> Sights:
    """Return the sights of these frames of the shot."""
    timeline = shot.timeline
    sights = sights_from(shot, timeline.exact_camera[frames], timeline.zoom[frames])
    return sights._replace(seconds=timeline.times_ms[frames, np.newaxis] / 1000)


def sights_from(shot: Shot, cameras: Floats, zooms: Floats) -> Sights:
    """Return the sights that the shot would have with these cameras and zooms."""
    extent, bounds = np.array(shot.framing.extent), shot.level.bounds
    covered = extent / zooms[:, np.newaxis]
    corner = cameras + (extent - covered) / 2
    start = np.maximum(corner, bounds.corner)
    size = np.minimum(corner + covered, bounds.far_corner) - start
    inset, seconds = (start - corner).round(7), np.zeros((len(cameras), 1))
    beyond = (cameras - corner).clip(0)
    return Sights(start, size.round(7), inset, cameras + extent / 2, beyond, seconds)


def layer_starts(shot: Shot, sights: Sights, parallax: Parallax) -> Floats:
    """Return the point of a layer that lies at each sight's start."""
    origin = parallax.origin_for(shot.framing.extent)
    centre = sights.centre - sights.beyond if parallax.follows_corner else sights.centre
    shift = (1 - np.array(parallax.factor)) * (centre - origin)
    if any(parallax.drift):
        shift += _drifted(shot, sights.seconds, parallax)
    return sights.start - (shift if shot.framing.smooth else np.floor(shift + 0.5))


def _drifted(shot: Shot, seconds: Floats, parallax: Parallax) -> Floats:
    """Return how far a layer has drifted. In a loop it goes whole repeats, or else sways."""
    if not shot.timeline.loop_ms:
        return seconds * parallax.drift
    loop_s = shot.timeline.loop_ms / 1000
    done, distance = seconds / loop_s, np.multiply(parallax.drift, loop_s)
    steps = [_repeat_steps(one) for one in shot.layers if one.style.parallax == parallax]
    period = np.lcm.reduce([(1, 1), *steps])
    whole = np.round(distance / np.maximum(period, 1)) * period
    return np.where(whole != 0, whole * done, distance * np.sin(math.tau * done) / math.tau)


def _repeat_steps(layer: Layer) -> Size:
    """Return the step at which a layer repeats along each axis, or 0 where it does not."""
    if isinstance(layer, TileLayer) and isinstance(layer.arrangement, Tiling | Repeated):
        return layer.arrangement.step_x, layer.arrangement.step_y
    return 0, 0


def fetch_corners(shot: Shot, sights: Sights, parallax: Parallax) -> Ints:
    """Return the whole pixel of a layer at which its machine stands, for each sight."""
    return np.floor(layer_starts(shot, sights, parallax)).astype(np.int64)


def fetch_sizes(shot: Shot, sights: Sights) -> Ints:
    """Return the size that a machine fetches for each sight."""
    sizes = np.ceil(sights.size).astype(np.int64)
    # With smooth motion a layer may start within a pixel, and then needs one more.
    return sizes + 1 if shot.framing.smooth else sizes


def shows_bars(shot: Shot) -> bool:
    """Return whether any frame has room for the background beside the level."""
    framing, sight = shot.framing, np.divide(shot.framing.extent, shot.timeline.zoom.min())
    if framing.size and (np.multiply(framing.extent, framing.scale) + 0.5 < framing.size).any():
        return True
    return bool((sight.round(7) > shot.level.size).any())
