"""Where everything is in a frame."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.shot.glide import rounded
from scrollrender.shot.sight import fetch_corners, fetch_sizes, layer_starts, sights_of

FRAMES_AT_ONCE = 256  # NumPy takes hardly longer for these than for one.


class Cue(NamedTuple):
    phases: Ints  # Of each clock.
    corners: list[list[int]]  # For each playfield, the pixel at which its machine stands.
    fetch_size: list[int]
    positions: NDArray[Any]  # For each track, its point at the sight's start. Whole, unless smooth.
    offsets: Floats  # For each track, how far its journey has taken it.
    span: list[float]
    inset: list[float]
    zoom: float
    tint: int
    cut: bool
    time_ms: int


def cues_from(baked: BakedShot, first: int) -> list[Cue]:
    """For a run of frames."""
    shot, tracks = baked.shot, baked.draw_list.tracks
    timeline, smooth = shot.timeline, shot.framing.smooth
    frames = np.arange(first, min(first + FRAMES_AT_ONCE, len(timeline)))
    sights = sights_of(shot, frames)
    starts, offsets = np.zeros((2, len(frames), len(tracks), 2))
    for number, (parallax, moving_object, fetched) in enumerate(tracks):
        if parallax:
            start = layer_starts(shot, sights, parallax)
            starts[:, number] = start - np.floor(start) * fetched
        if moving_object:
            moved = timeline.offsets(moving_object, frames)
            offsets[:, number] = moved if smooth else rounded(moved)
    corners = np.zeros((len(frames), len(baked.playfields), 2), np.int64)
    for number, playfield in enumerate(baked.playfields):
        corners[:, number] = fetch_corners(shot, sights, playfield.parallax)
    return list(
        map(
            Cue,
            baked.clocks.phases(timeline.times_ms[frames]),
            corners.tolist(),
            fetch_sizes(shot, sights).tolist(),
            starts - offsets if smooth else (starts - offsets).astype(np.int64),
            offsets,
            sights.span.tolist(),
            sights.inset.tolist(),
            timeline.zoom[frames].tolist(),
            timeline.tint[frames].tolist(),
            timeline.cuts[frames].tolist(),
            timeline.times_ms[frames].tolist(),
        )
    )
