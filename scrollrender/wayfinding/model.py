"""What the way finders are given, and what they return.

An actor's position is its feet: the middle of its body's lower edge. A body of width w and height h
at x, y covers the columns from x - w // 2 and the rows from y - h, with x and y rounded half up.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.projections import Projection
from scrollrender.pixels.arrays import Flags, Floats
from scrollrender.pixels.geometry import Point, Rect, Size

EMPTY, FULL = 0, 1  # The first two kinds of cell.


@dataclass(frozen=True, eq=False)
class Terrain:
    """What is solid, on an upright grid. Nothing outside the grid is."""

    bounds: Rect  # The level's. The grid covers it.
    corner: tuple[int, int]  # The level pixel at which the first cell starts.
    cell: Size
    kinds: NDArray[np.int32]  # For each row and column, an index into `shapes`.
    shapes: Flags  # For each kind, its solid pixels. Slopes are the kinds after FULL.
    projection: Projection | None = None  # The map's, if its own cells are not upright.

    @cached_property
    def sums(self) -> NDArray[np.int32]:
        """For each kind, y and x, the number of solid pixels above y and left of x."""
        padded = np.pad(self.shapes, ((0, 0), (1, 0), (1, 0)))
        return padded.cumsum(1, np.int32).cumsum(2, np.int32)


class JumpReach(NamedTuple):
    """How many cells an actor can leap."""

    up: int = 4
    across: int = 6


class Way(NamedTuple):
    """A move, as straight pieces between points. Every position on them is free."""

    points: Floats  # The feet: a row of x, y for each point. The first is the start.
    # The time to each point, counted in pixels of walking. It starts at 0, and always rises.
    effort: Floats
    airborne: Flags  # For each point, whether the piece that ends there is a leap or a fall.


class InWall(Exception):
    """The body does not fit at a position, nor close by."""

    def __init__(self, position: Point) -> None:
        self.position = position


class NoGround(Exception):
    """There is nothing to stand on below a position."""

    def __init__(self, position: Point) -> None:
        self.position = position


class NoWay(Exception):
    """The goal cannot be reached. `nearest` is how close the actor gets."""

    def __init__(self, nearest: Point) -> None:
        self.nearest = nearest
