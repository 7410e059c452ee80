"""Ways that need no search: straight lines, and one arc."""

import math
from collections.abc import Sequence

import numpy as np

from scrollrender.pixels.geometry import Point
from scrollrender.wayfinding.model import Way

MOST_ARC_POINTS = 4096
# A leap takes as long as walking this many times its rise and its fall, if that is the longer.
CLIMBING_EFFORT = 0.7


def straight_way(points: Sequence[Point]) -> Way:
    corners = np.array(points, np.float64)
    lengths = np.hypot(*np.diff(corners, axis=0).T)
    kept = np.append(True, lengths > 0)
    return Way(corners[kept], np.append(0, np.cumsum(lengths))[kept], np.zeros(kept.sum(), bool))


def arc_way(start: Point, end: Point, height: float) -> Way:
    """Return the parabola whose top is `height` above the higher of its ends."""
    top = min(start[1], end[1]) - height
    rise, fall = start[1] - top, end[1] - top
    effort = max(abs(end[0] - start[0]), CLIMBING_EFFORT * (rise + fall))
    if not rise + fall:
        return straight_way([start, end])
    along = np.linspace(0, 1, min(math.ceil(2 * effort), MOST_ARC_POINTS) + 2)
    # Under gravity, the time to fall a height goes with its square root.
    x = start[0] + (end[0] - start[0]) * along
    y = top + (along * (math.sqrt(rise) + math.sqrt(fall)) - math.sqrt(rise)) ** 2
    y[[0, -1]] = start[1], end[1]
    return Way(np.column_stack([x, y]), along * effort, along > 0)


def joined_way(parts: Sequence[Way]) -> Way:
    """Return the ways as one. Each must start where the one before it ends."""
    points = np.concatenate([parts[0].points[:1], *(part.points[1:] for part in parts)])
    effort = np.concatenate([[0], *(np.diff(part.effort) for part in parts)]).cumsum()
    return Way(points, effort, np.concatenate([[False], *(part.airborne[1:] for part in parts)]))
