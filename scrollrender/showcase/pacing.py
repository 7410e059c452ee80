"""A showcase's length and duration. Lengths are in screens: the view's shorter side is 1."""

from collections.abc import Sequence
from itertools import pairwise

from scrollrender.pixels.geometry import Point, Size

EASY_SPEED, BRISK_SPEED, TOP_SPEED = 0.25, 0.45, 0.65  # In screens a second.
RAMP_S = 1.2  # The time to reach full speed, and the time to stop.
SHORTEST_S, USUAL_LONGEST_S, LONGEST_S = 6.0, 15.0, 30.0
ZOOM_S = 8.0

# A very long level is this many views long, and this many times as long as it is broad.
VERY_LONG_VIEWS, VERY_LONG_ASPECT = 8, 4


def longest_route(size: Size, view: Point, seconds: float | None) -> float:
    """Return the greatest length that a route may have, in screens."""
    along = 1 if size[1] > size[0] else 0
    is_strip = size[along] >= VERY_LONG_ASPECT * size[1 - along]
    is_very_long = is_strip and size[along] > VERY_LONG_VIEWS * view[along]
    if seconds is None:
        seconds = LONGEST_S if is_very_long else USUAL_LONGEST_S
    return (TOP_SPEED if is_strip else BRISK_SPEED) * max(seconds - RAMP_S, seconds / 2, RAMP_S / 2)


def seconds_for(legs: Sequence[float]) -> float:
    """Return the duration for these legs. A route speeds up before it passes the usual time."""
    length, ramps = sum(legs), RAMP_S * len(legs)
    easy = min(max(length / EASY_SPEED + ramps, SHORTEST_S), USUAL_LONGEST_S)
    return min(max(easy, round(length / TOP_SPEED + RAMP_S, 6)), LONGEST_S)


def share_frames(legs: Sequence[float], frames: int, ramp: int) -> list[int]:
    """Share the frames among the legs, so that all reach about the same speed."""
    ramp = min(ramp, frames // (2 * len(legs)))
    cruising = frames - ramp * len(legs)
    ends = [round(cruising * sum(legs[:count]) / sum(legs)) for count in range(len(legs) + 1)]
    return [ramp + end - begin for begin, end in pairwise(ends)]
