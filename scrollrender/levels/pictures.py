"""Pictures, and the two ways to draw one: pixel for pixel, or mapped onto a parallelogram."""

import math
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.colour_ranges import ColourRange
from scrollrender.pixels.arrays import Colours, Ints
from scrollrender.pixels.colours import BLACK, RGB_BITS
from scrollrender.pixels.geometry import SAMPLE_POINT, Point, Rect, round_half_up
from scrollrender.settings.limits import IMAGE_PIXELS


@dataclass(frozen=True, eq=False)
class Picture:
    """An array of colours, or of indices into `palette`, which preserve the palette's order."""

    pixels: NDArray[Any]
    palette: Colours | None = None
    ranges: tuple[ColourRange, ...] = ()  # The palette's cycling ranges, which never overlap.

    @classmethod
    def solid(cls, colour: int, width: int, height: int) -> "Picture":
        return cls(np.broadcast_to(np.uint32(colour), (height, width)))

    @classmethod
    def indexed(cls, indices: NDArray[Any], palette: Colours) -> "Picture":
        """Make an indexed picture, in which indices past the palette's end are black."""
        missing = max(int(indices.max(initial=0)) + 1 - len(palette), 0)
        return cls(indices, np.concatenate([palette, np.full(missing, BLACK, np.uint32)]))

    @property
    def width(self) -> int:
        return self.pixels.shape[1]

    @property
    def height(self) -> int:
        return self.pixels.shape[0]

    def colours(self) -> Colours:
        return self.pixels if self.palette is None else self.palette[self.pixels]

    def with_pixels(self, pixels: NDArray[Any]) -> "Picture":
        return Picture(pixels, self.palette, self.ranges)

    def masked(self, shown: NDArray[np.bool_]) -> "Picture":
        """Make the pixels outside `shown` transparent. A palette gains one entry for them."""
        if self.palette is None:
            return Picture(self.pixels * shown)
        pixels = np.where(shown, self.pixels, np.uint16(len(self.palette)))
        return Picture(pixels, np.append(self.palette, np.uint32(0)), self.ranges)

    def crop(self, x: int, y: int, width: int, height: int) -> "Picture":
        return self.with_pixels(self.pixels[y : y + height, x : x + width])

    def flipped(self, across: bool, down: bool) -> "Picture":
        return self.with_pixels(self.pixels[:: -1 if down else 1, :: -1 if across else 1])

    def sampled(self, columns: Ints, rows: Ints) -> "Picture":
        pixels = self.pixels.take(rows, 0, mode="clip").take(columns, 1, mode="clip")
        return self.with_pixels(pixels)

    def keyed(self, key: int | None) -> "Picture":
        """Return the picture with the colour `key` made transparent."""
        if key is None:
            return self
        colours = self.pixels if self.palette is None else self.palette
        colours = np.where(colours == key, colours & RGB_BITS, colours)
        return Picture(colours) if self.palette is None else replace(self, palette=colours)


class Stamp(NamedTuple):
    """A picture with its top-left corner at x, y."""

    picture: Picture
    x: int = 0
    y: int = 0


class Quad(NamedTuple):
    """A picture whose first corner is at `origin`, and whose pixels step by `across` and `down`."""

    picture: Picture
    origin: Point
    across: Point = (1.0, 0.0)
    down: Point = (0.0, 1.0)

    def turned(self, degrees: float, pivot: Point) -> "Quad":
        origin = (self.origin[0] - pivot[0], self.origin[1] - pivot[1])
        (x, y), across, down = (turn(step, degrees) for step in (origin, self.across, self.down))
        return Quad(self.picture, (pivot[0] + x, pivot[1] + y), across, down)

    def moved(self, dx: float, dy: float) -> "Quad":
        return self._replace(origin=(self.origin[0] + dx, self.origin[1] + dy))

    def corners(self) -> list[Point]:
        (x, y), (ax, ay), (dx, dy) = self.origin, self.across, self.down
        return [
            (x + u * ax + v * dx, y + u * ay + v * dy)
            for u in (0, self.picture.width)
            for v in (0, self.picture.height)
        ]

    def is_plain(self) -> bool:
        """Tell whether the quad is neither scaled nor rotated. It may be flipped."""
        return [abs(step) for step in (*self.across, *self.down)] == [1, 0, 0, 1]

    def stamp(self, subject: object) -> Stamp:
        """Return the pixels that the quad covers, sampled by nearest neighbour."""
        xs, ys = zip(*self.corners(), strict=True)
        box = Rect(*(round_half_up(edge) for edge in (min(xs), min(ys), max(xs), max(ys))))
        if self.is_plain():
            flipped = self.picture.flipped(self.across[0] < 0, self.down[1] < 0)
            return Stamp(flipped, box.left, box.top)
        IMAGE_PIXELS.check(box.width * box.height, subject)
        (ax, ay), (dx, dy) = self.across, self.down
        x = np.arange(box.left, box.right) + (SAMPLE_POINT - self.origin[0])
        y = np.arange(box.top, box.bottom)[:, np.newaxis] + (SAMPLE_POINT - self.origin[1])
        area = ax * dy - ay * dx
        u = np.floor((x * dy - y * dx) / area).astype(np.int64)
        v = np.floor((y * ax - x * ay) / area).astype(np.int64)
        inside = (u >= 0) & (u < self.picture.width) & (v >= 0) & (v < self.picture.height)
        picture = self.picture.with_pixels(self.picture.pixels[v * inside, u * inside])
        if not inside.all():
            picture = (picture if picture.ranges else Picture(picture.colours())).masked(inside)
        return Stamp(picture, box.left, box.top)


@lru_cache(256)
def _cos_and_sin(degrees: float) -> Point:
    """Rounding makes right angles exact, and every machine agree."""
    radians = math.radians(degrees)
    return round(math.cos(radians), 12), round(math.sin(radians), 12)


def turn(point: Point, degrees: float) -> Point:
    """Turn a point clockwise."""
    cos, sin = _cos_and_sin(degrees)
    return point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
