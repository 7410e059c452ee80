"""Where everything is in a frame."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.colours import WHITE
from scrollrender.rendering.baked_shot import BakedShot
from scrollrender.shot.glide import rounded
from scrollrender.shot.sight import fetch_corners, fetch_sizes, layer_starts, sights_of

FRAMES_AT_ONCE = 256  # NumPy takes hardly longer for this many frames than for one.


class Cue(NamedTuple):
    """The positions, phases and tint that one frame is drawn with."""

    phases: Ints  # The phase of each clock, and then each actor's picture.
    corners: list[list[int]]  # For each playfield, the pixel at which its machine stands.
    fetch_size: list[int]
    # Each carrier's point at the sight's start. It is a whole pixel unless motion is smooth.
    positions: NDArray[Any]
    offsets: Floats  # For each carrier, how far its journey has taken it.
    sight_size: list[float]
    inset: list[float]
    zoom: float
    tint: int
    cut: bool
    time_ms: int


def cues_from(baked: BakedShot, first: int) -> list[Cue]:
    """Return the cues of a run of frames, starting at frame `first`."""
    shot, carriers = baked.shot, baked.draw_list.carriers
    timeline, smooth = shot.timeline, shot.framing.smooth
    frames = np.arange(first, min(first + FRAMES_AT_ONCE, len(timeline)))
    sights = sights_of(shot, frames)
    starts, offsets = np.zeros((2, len(frames), len(carriers), 2))
    for number, (parallax, moving_object, fetched) in enumerate(carriers):
        if parallax:
            start = layer_starts(shot, sights, parallax)
            starts[:, number] = start - np.floor(start) if fetched else start
        if moving_object:
            moved = timeline.offsets(moving_object, frames)
            offsets[:, number] = moved if smooth else rounded(moved)
    corners = np.zeros((len(frames), len(baked.playfields), 2), np.int64)
    for number, playfield in enumerate(baked.playfields):
        corners[:, number] = fetch_corners(shot, sights, playfield.parallax)
    pictures = [actor.pictures[frames] for actor in timeline.actors if actor.pictures is not None]
    phases = np.column_stack([baked.clocks.phases(timeline.times_ms[frames]), *pictures])
    # A transparent frame is tinted once it is stacked, which leaves its clear pixels clear.
    tints = np.full(len(frames), WHITE) if shot.has_alpha else timeline.tint[frames]
    return list(
        map(
            Cue,
            phases,
            corners.tolist(),
            fetch_sizes(shot, sights).tolist(),
            starts - offsets if smooth else (starts - offsets).astype(np.int64),
            offsets,
            sights.size.tolist(),
            sights.inset.tolist(),
            timeline.zoom[frames].tolist(),
            tints.tolist(),
            timeline.cuts[frames].tolist(),
            timeline.times_ms[frames].tolist(),
        )
    )
