"""The sweep that shows every pixel of a level."""

from fractions import Fraction

import numpy as np

from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Point
from scrollrender.shot.framing import Reach
from scrollrender.shot.glide import Glide
from scrollrender.shot.pace import Duration, Pace

LONGEST_BARE_S = 60  # A tour with no speed or duration is hurried to fit this many seconds.
HOLD = Duration(Fraction(2))  # How long a tour lasts if the level fits the view.


class Sweep:
    """A path that goes to and fro, row by row, from the corner nearest to the camera.

    Frames land on every turn, since a cut corner would go unseen.
    """

    def __init__(self, camera: Point, reach: Reach, view: Point, pace: Pace, fps: Fraction) -> None:
        (left, top), (right, bottom) = reach
        _, height = view
        xs, ys = [left, right], [*np.arange(top, bottom, height).tolist(), bottom]
        if camera[0] > (left + right) / 2:
            xs.reverse()
        if camera[1] > (top + bottom) / 2:
            ys.reverse()
        turns = [(x, y) for row, y in enumerate(ys) for x in xs[:: -1 if row % 2 else 1]]
        points = [
            camera,
            *(turn for last, turn in zip([camera, *turns], turns, strict=False) if turn != last),
        ]
        if len(points) == 1:
            pace = Pace(duration=pace.duration or HOLD)
        self.view, self.glide = view, Glide(points, pace, fps)
        self.count = self.glide.count
        if not pace.duration:
            self.count = sum(map(self.glide.steps_for, self.glide.legs))
            most = max(int(LONGEST_BARE_S * fps) - 1, 1)  # Frame 0 counts too.
            if pace.speed is None and self.count > most:
                self.count = most
                pace = pace._replace(duration=Duration(Fraction(most), in_frames=True))
            elif pace.ease != "linear":
                pace = Pace(None, Duration(Fraction(self.count), in_frames=True), pace.ease)
            self.glide = Glide(points, pace, fps)

    def positions(self) -> Floats:
        """Return the camera's position in each frame after the start."""
        glide = self.glide
        if not glide.pace.duration:
            legs = [
                start + np.minimum(np.arange(1, glide.steps_for(leg) + 1) * float(glide.speed), leg)
                for start, leg in zip(glide.milestones, glide.legs, strict=False)
            ]
            return glide.at_distances(np.concatenate(legs))
        distances, turns = glide.distances(np.arange(1, self.count + 1)), glide.milestones[1:-1]
        if 0 < len(turns) < self.count:
            # Each turn takes over the frame nearest to it, and no two take the same.
            nearest = np.interp(turns, distances, np.arange(self.count)).round().astype(np.int64)
            rank = np.arange(len(turns))
            chosen = np.minimum(np.maximum.accumulate(nearest - rank), self.count - 1 - len(turns))
            distances[chosen + rank] = turns
            distances.sort()
        return glide.at_distances(distances)

    def skips_pixels(self, positions: Floats) -> bool:
        """Return whether the sweep is too fast to show every pixel."""
        steps = np.abs(np.diff(positions, axis=0, prepend=self.glide.points[:1]))
        return bool((steps > self.view).any()) or self.count < len(self.glide.legs)
