"""Points and rectangles in pixels."""

import math
from collections.abc import Iterable
from typing import NamedTuple

BLOCK = 16  # The side of a block in pixels. The blitter draws it one word wide.

Point = tuple[float, float]
Size = tuple[int, int]

# A picture is sampled just short of each pixel's centre, so that ties round half up.
SAMPLE_POINT = 0.5 - 2**-12


def round_half_up(value: float) -> int:
    return math.floor(value + 0.5)


class Rect(NamedTuple):
    """A rectangle of pixels. `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @classmethod
    def at(cls, x: int, y: int, width: int, height: int) -> "Rect":
        return cls(x, y, x + width, y + height)

    @classmethod
    def around(cls, points: Iterable[Point]) -> "Rect":
        xs, ys = zip(*points, strict=True)
        return cls(math.floor(min(xs)), math.floor(min(ys)), math.ceil(max(xs)), math.ceil(max(ys)))

    @classmethod
    def union(cls, rects: Iterable["Rect"]) -> "Rect":
        lefts, tops, rights, bottoms = zip(*rects, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def corner(self) -> tuple[int, int]:
        return self.left, self.top

    @property
    def far_corner(self) -> tuple[int, int]:
        return self.right, self.bottom

    @property
    def centre(self) -> Point:
        return (self.left + self.right) / 2, (self.top + self.bottom) / 2

    def moved(self, dx: int, dy: int) -> "Rect":
        return Rect(self.left + dx, self.top + dy, self.right + dx, self.bottom + dy)

    def within(self, other: "Rect") -> "Rect":
        """Return the part of this rectangle that lies inside the other."""
        return Rect(
            *map(max, self.corner, other.corner), *map(min, self.far_corner, other.far_corner)
        )

    def overlaps(self, other: "Rect") -> bool:
        across = self.left < other.right and other.left < self.right
        return across and self.top < other.bottom and other.top < self.bottom
