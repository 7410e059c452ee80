"""Where the camera and the objects are, and how the picture is tinted, in every frame."""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scrollrender.levels.model import LevelObject
from scrollrender.pixels.arrays import Colours, Flags, Floats, Ints
from scrollrender.pixels.colours import BLACK, WHITE
from scrollrender.pixels.geometry import Point
from scrollrender.shot.actors import Actor
from scrollrender.shot.glide import Glide, rounded


class Ride(NamedTuple):
    """An object's move along a route. It takes over after the frame in which it was started."""

    start: int
    glide: Glide
    grip: Point  # The object's point that is on the route.


Journey = Sequence[Ride]


def journey_offsets(journey: Journey, frames: Ints) -> Floats:
    """Return how far an object has moved from where the level has it. `frames` must ascend."""
    offsets = np.zeros((len(frames), 2))
    moments = np.maximum(frames, 1)  # A ride at the very start holds for frame 0 as well.
    first, last = (
        bisect_left(journey, moment, key=lambda ride: ride.start) for moment in moments[[0, -1]]
    )
    rides = journey[max(first - 1, 0) : last]
    bounds = [*np.searchsorted(moments, [ride.start for ride in rides], side="right"), len(frames)]
    for (start, glide, grip), (begin, end) in zip(rides, pairwise(bounds), strict=True):
        steps = np.minimum(frames[begin:end] - start, min(glide.count, 1 << 62))
        offsets[begin:end] = glide.at(steps) - grip
    return offsets


@dataclass(frozen=True, eq=False)
class Timeline:
    exact_camera: Floats  # The unzoomed view's top-left corner: a row of x, y for each frame.
    zoom: Floats
    cuts: Flags  # True where a frame does not follow on from the one before.
    tint: Colours  # The colour that multiplies the picture. It includes the fades.
    brightness: Floats  # The fades alone, for what lies above the tint.
    veil: Colours  # The colour that a fade adds to the picture that it has darkened.
    times_ms: Ints
    journeys: Mapping[LevelObject, Journey] = field(default_factory=dict)
    actors: Sequence[Actor] = ()
    loop_ms: int | None = None  # Animations are to complete whole cycles in this time.
    moments: Ints | None = None  # In a loop, the script's frame that each frame shows.

    def offsets(self, level_object: LevelObject, frames: Ints) -> Floats:
        """Return how far an object has moved from where the level has it, in each frame."""
        if actor := self.actor_of.get(level_object):
            return actor.feet[frames] - actor.slot.offset
        if self.moments is None:
            return journey_offsets(self.journeys[level_object], frames)
        ascending, rows = np.unique(self.moments[frames], return_inverse=True)
        return journey_offsets(self.journeys[level_object], ascending)[rows]

    @cached_property
    def actor_of(self) -> dict[LevelObject, Actor]:
        return {actor.sprite: actor for actor in self.actors}

    @cached_property
    def moving_objects(self) -> set[LevelObject]:
        return {*self.journeys, *self.actor_of}

    @cached_property
    def camera(self) -> Ints:
        """The camera in whole pixels. It differs from the exact one only if motion is smooth."""
        return rounded(self.exact_camera)

    def __len__(self) -> int:
        return len(self.cuts)


def frame_times_ms(count: int, fps: Fraction) -> Ints:
    return np.arange(count) * (1000 * fps.denominator) // fps.numerator


def still_timeline(corners: Ints, times_ms: Ints) -> Timeline:
    """Return a timeline of untinted, unzoomed views, each with its own corner and time."""
    return Timeline(
        exact_camera=corners.astype(np.float64),
        zoom=np.ones(len(corners)),
        cuts=np.append(True, np.diff(corners, axis=0).any(axis=1)),
        tint=np.full(len(corners), WHITE, np.uint32),
        brightness=np.ones(len(corners)),
        veil=np.full(len(corners), BLACK, np.uint32),
        times_ms=times_ms,
    )
