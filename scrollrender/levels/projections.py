"""Where a map's cells fall in the picture, and in which order they are drawn.

A cell's anchor is its bottom-left corner, from which its tile hangs.
"""

from dataclasses import dataclass
from typing import Protocol

import numpy as np

from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Point, Rect


class Projection(Protocol):
    def bounds(self, cells: Rect) -> Rect:
        """Return the pixels that a rectangle of cells covers."""

    def anchors(self, columns: Ints, rows: Ints) -> tuple[Ints, Ints]: ...

    def cells_within(self, area: Rect, cells: Rect) -> tuple[Ints, Ints]:
        """Return the cells anchored in `area`, and perhaps a few more, in drawing order."""

    def to_picture(self, point: Point) -> Point:
        """Convert an object's coordinates to a point in the picture."""


def _steps(low: int, high: int, size: int, least: int, end: int) -> Ints:
    """Return each n in range(least, end) for which n × `size` is in or near low to high."""
    return np.arange(max(low // size - 2, least), min(high // size + 2, end))


def _row_by_row(columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
    return np.tile(columns, len(rows)), np.repeat(rows, len(columns))


@dataclass(frozen=True)
class Orthogonal:
    width: int
    height: int
    leftwards: bool = False
    upwards: bool = False

    def bounds(self, cells: Rect) -> Rect:
        left, top, right, bottom = cells
        return Rect(left * self.width, top * self.height, right * self.width, bottom * self.height)

    def anchors(self, columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
        return columns * self.width, (rows + 1) * self.height

    def cells_within(self, area: Rect, cells: Rect) -> tuple[Ints, Ints]:
        columns = _steps(area.left, area.right, self.width, cells.left, cells.right)
        rows = _steps(area.top, area.bottom, self.height, cells.top, cells.bottom)
        return _row_by_row(
            columns[:: -1 if self.leftwards else 1], rows[:: -1 if self.upwards else 1]
        )

    def to_picture(self, point: Point) -> Point:
        return point


@dataclass(frozen=True)
class Oblique:
    """Each row starts `skew_x` further right, and each column `skew_y` further down."""

    width: int
    height: int
    skew_x: int
    skew_y: int
    leftwards: bool = False
    upwards: bool = False

    def bounds(self, cells: Rect) -> Rect:
        return Rect.around(
            (column * self.width + row * self.skew_x, row * self.height + column * self.skew_y)
            for column in (cells.left, cells.right)
            for row in (cells.top, cells.bottom)
        )

    def anchors(self, columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
        x = columns * self.width + (rows + 1) * self.skew_x
        return x, (rows + 1) * self.height + columns * self.skew_y

    def cells_within(self, area: Rect, cells: Rect) -> tuple[Ints, Ints]:
        # A row's anchors lie on a line, of which the area holds one run.
        rows = np.arange(cells.top, cells.bottom)[:: -1 if self.upwards else 1]
        x, y = self.anchors(np.zeros_like(rows), rows)
        first, last = np.full_like(rows, cells.left), np.full_like(rows, cells.right - 1)
        for low, high, step in (
            (area.left - x, area.right - x, self.width),
            (area.top - y, area.bottom - y, self.skew_y),
        ):
            if step:
                first = np.maximum(first, np.minimum(low // step, high // step))
                last = np.minimum(last, np.maximum(low // step, high // step))
            else:
                last = np.where((low <= 0) & (high > 0), last, first - 1)
        counts = (last + 1 - first).clip(min=0)
        along = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
        columns = last.repeat(counts) - along if self.leftwards else first.repeat(counts) + along
        return columns, rows.repeat(counts)

    def to_picture(self, point: Point) -> Point:
        x, y = point
        return x + y * self.skew_x / self.height, y + x * self.skew_y / self.width


@dataclass(frozen=True)
class Isometric:
    width: int
    height: int
    map_rows: int

    @property
    def _origin_x(self) -> int:
        return self.map_rows * self.width // 2

    def bounds(self, cells: Rect) -> Rect:
        side = cells.width + cells.height
        left = int((cells.left - cells.bottom) * self.width / 2) + self._origin_x
        top = int((cells.left + cells.top) * self.height / 2)
        return Rect.at(left, top, side * self.width // 2, side * self.height // 2)

    def anchors(self, columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
        x = (columns - rows) * self.width // 2 + self._origin_x - self.width // 2
        return x, ((columns + rows) * self.height + 1) // 2 + self.height

    def cells_within(self, area: Rect, cells: Rect) -> tuple[Ints, Ints]:
        # A line across the picture has one sum of column and row, a line down it one difference.
        left, right = 2 * (area.left - self._origin_x), 2 * (area.right - self._origin_x)
        differences, sums = _row_by_row(
            _steps(
                left,
                right + self.width,
                self.width,
                cells.left - cells.bottom,
                cells.right - cells.top,
            ),
            _steps(
                2 * area.top - self.height,
                2 * area.bottom,
                self.height,
                cells.left + cells.top,
                cells.right + cells.bottom,
            ),
        )
        columns, rows = (sums + differences) // 2, (sums - differences) // 2
        exists = ((sums + differences) % 2 == 0) & (columns >= cells.left) & (columns < cells.right)
        exists &= (rows >= cells.top) & (rows < cells.bottom)
        return columns[exists], rows[exists]

    def to_picture(self, point: Point) -> Point:
        column, row = point[0] / self.height, point[1] / self.height
        return (column - row) * self.width / 2 + self._origin_x, (column + row) * self.height / 2


@dataclass(frozen=True)
class Staggered:
    """Hexagonal maps, and staggered ones, whose hexagons have sides of no length."""

    width: int  # Width and height are rounded as in the editor, so opposite slopes are equal.
    height: int
    side: int
    along_x: bool
    shifted_parity: int

    @property
    def _pitch(self) -> tuple[int, int]:
        if self.along_x:
            return (self.width - self.side) // 2 + self.side, self.height
        return self.width, (self.height - self.side) // 2 + self.side

    def bounds(self, cells: Rect) -> Rect:
        pitch_x, pitch_y = self._pitch
        if self.along_x:
            extra_x = pitch_x - self.side
            extra_y = self.height // 2 if cells.width > 1 else 0
        else:
            extra_x = self.width // 2 if cells.height > 1 else 0
            extra_y = pitch_y - self.side
        left, top, right, bottom = Orthogonal(pitch_x, pitch_y).bounds(cells)
        return Rect(left, top, right + extra_x, bottom + extra_y)

    def anchors(self, columns: Ints, rows: Ints) -> tuple[Ints, Ints]:
        x, y = columns * self._pitch[0], rows * self._pitch[1] + self.height
        if self.along_x:
            return x, y + (columns % 2 == self.shifted_parity) * (self.height // 2)
        return x + (rows % 2 == self.shifted_parity) * (self.width // 2), y

    def cells_within(self, area: Rect, cells: Rect) -> tuple[Ints, Ints]:
        columns = _steps(area.left, area.right, self._pitch[0], cells.left, cells.right)
        rows = _steps(area.top - self.height, area.bottom, self._pitch[1], cells.top, cells.bottom)
        if self.along_x:  # The raised half of a row is drawn before the lowered half.
            columns = columns[np.argsort(columns % 2 == self.shifted_parity, kind="stable")]
        return _row_by_row(columns, rows)

    def to_picture(self, point: Point) -> Point:
        return point
