"""Movement along straight legs: how many frames it takes, and where each frame is."""

import math
from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Point
from scrollrender.shot.pace import Pace

DEFAULT_SPEED = Fraction(2)
HALF = 0.5 + 1e-8  # The margin catches halves that floating point has left a hair short.


def rounded(values: Floats) -> Ints:
    """Round to whole numbers, with halves going up."""
    return np.floor(values + HALF).astype(np.int64)


def eased(progress: Floats, ease: str) -> Floats:
    if ease == "in":
        return progress**2
    if ease == "out":
        return 1 - (1 - progress) ** 2
    if ease == "in-out":
        return np.where(progress < 0.5, 2 * progress**2, 1 - 2 * (1 - progress) ** 2)
    return progress


def zooming(before: float, after: float, progress: Floats) -> Floats:
    """Return the zooms on the way from `before` to exactly `after`.

    The zoom changes geometrically, which the eye takes for a steady speed.
    """
    return after * (before / after) ** (1 - progress)


class Glide:
    """A move through some points, from the first at step 0 to the last at step `count`.

    A leg's length is measured along its longer axis.
    """

    def __init__(self, points: Sequence[Point], pace: Pace, fps: Fraction) -> None:
        self.points, self.pace = np.array(points, np.float64), pace
        self.legs = np.abs(np.diff(self.points, axis=0)).max(axis=1)
        self.milestones = np.append(0, np.cumsum(self.legs))
        self.speed = pace.speed or DEFAULT_SPEED
        if pace.duration:
            self.count = max(pace.duration.frames(fps), 1)
        else:
            self.count = self.steps_for(self.milestones[-1])

    def steps_for(self, length: float) -> int:
        return math.ceil(Fraction(round(length * 10**6), 10**6) / self.speed)

    def distances(self, steps: Ints) -> Floats:
        """Return how far the move has come at each step."""
        length = self.milestones[-1]
        if self.pace.duration or self.pace.ease != "linear":
            return length * eased(steps / float(max(self.count, 1)), self.pace.ease)
        return np.minimum(steps * float(self.speed), length)

    def progress(self, steps: Ints) -> Floats:
        """Return each step's progress from 0 to 1, even for a move of no length."""
        if length := self.milestones[-1]:
            return self.distances(steps) / length
        return eased(steps / max(self.count, 1), self.pace.ease)

    def at_distances(self, distances: Floats) -> Floats:
        axes = [np.interp(distances, self.milestones, axis) for axis in self.points.T]
        return np.stack(axes, axis=1)

    def at(self, steps: Ints) -> Floats:
        """Return the point that the move has reached at each step."""
        return self.at_distances(self.distances(steps))
