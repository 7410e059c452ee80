"""Actors as data: where each one is in every frame, and which picture it shows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

import numpy as np

from scrollrender.levels.costume import Clip
from scrollrender.levels.model import Sprite
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.arrays import Flags, Floats, Ints
from scrollrender.pixels.geometry import Point, Size

NO_POSE = -1


class Figure(NamedTuple):
    """An actor's pictures, each placed with its feet at 0,0."""

    quads: Sequence[Quad]
    clips: Mapping[str, Clip]  # There is at least one.
    body: Size
    faces_left: bool = False  # How the pictures are drawn.


class Slot(NamedTuple):
    """Where an actor stands among the shown layers."""

    layer: int  # It is in a new layer just behind this one, unless it stays in its object's.
    replaces: tuple[int, int] | None = None  # The layer and the object that it takes the place of.
    stays_in_layer: bool = False
    offset: Point = (0.0, 0.0)  # That of the layer that it stays in.
    attached: tuple[tuple[int, int], ...] = ()  # Further objects that go with the one it replaces.


@dataclass(frozen=True, eq=False)
class Actor:
    """Each array has a row for each frame."""

    name: str
    figure: Figure
    slot: Slot
    feet: Floats
    airborne: Flags
    poses: Ints  # The number of the clip that `pose` holds, or NO_POSE.
    is_seen_from_side: bool
    # These follow from the rest, once the timeline is final.
    sprite: Sprite = Sprite(0.0, ())  # noqa: RUF009, as it is frozen. It has each picture in use.
    pictures: Ints | None = None  # The frame of `sprite` that shows.

    def in_frames(self, frames: Ints) -> Self:
        """Return the actor as it is in these frames, in this order."""
        return replace(
            self,
            feet=self.feet[frames],
            airborne=self.airborne[frames],
            poses=self.poses[frames],
            pictures=None if self.pictures is None else self.pictures[frames],
        )


def standing(actors: Sequence[Actor], count: int) -> list[Actor]:
    """Return the actors as they are in their first frame, for this many frames."""
    return [actor.in_frames(np.zeros(count, np.int64)) for actor in actors]
