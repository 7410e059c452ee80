"""Where a body fits and where it can stand, in a level that is seen from the side.

Positions here are the feet's, in whole pixels from the terrain's corner. Everything is worked out
when it is first asked for, so a short walk in a large level is cheap.
"""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np

from scrollrender.pixels.geometry import Size
from scrollrender.wayfinding.model import FULL, Terrain

PIT = 1 << 40  # The floor of a gap that is open at the bottom.
BLOCK_COLUMNS = 256  # This many columns are worked out at a time.
STEPS_TO_A_CELL = 4  # A bump is walked over if it is at most a quarter of a cell high.
NEAR_ROWS = (1 << 256) - 1  # Looking at these first spares arithmetic on a whole column.


class ColumnBand(NamedTuple):
    """Neighbouring columns in which the same rows are blocked."""

    first: int
    last: int
    blocked: int  # Bit y is set if the body covers a solid pixel when its feet are in row y.

    def end(self, direction: int) -> int:
        return self.last if direction > 0 else self.first

    def is_free(self, top: int, bottom: int) -> bool:
        top = max(top, 0)
        return bottom < top or not (self.blocked >> top) & ((2 << (bottom - top)) - 1)

    def ceiling(self, y: int, highest: int) -> int:
        """Return the row to which the feet can rise from the free row y, at most to `highest`."""
        top = max(highest, 0)
        above = (self.blocked >> top) & ((1 << max(y - top, 0)) - 1)
        return top + above.bit_length() if above else highest

    def gaps(self, top: int, bottom: int) -> Iterator[tuple[int, int]]:
        """Yield the first row and the floor of each free run that is met between these rows."""
        rows = self.blocked >> top if top >= 0 else self.blocked << -top
        while True:
            if rows & 1:
                free = ~rows & NEAR_ROWS or ~rows
                depth = (free & -free).bit_length() - 1
                top, rows = top + depth, rows >> depth
            if top > bottom:
                return
            if not rows:
                yield top, PIT
                return
            solid = rows & NEAR_ROWS or rows
            depth = (solid & -solid).bit_length() - 1
            yield top, top + depth - 1
            top += depth
            if top > bottom:
                return
            rows >>= depth


@dataclass(frozen=True, eq=False, slots=True)
class Ledge:
    """Ground that can be walked from end to end: strips from left to right, and their floors."""

    strips: list[ColumnBand]
    floors: list[int]

    def end(self, direction: int) -> int:
        return self.strips[-1].last if direction > 0 else self.strips[0].first

    def index(self, x: int) -> int:
        return bisect_right(self.strips, x, key=lambda strip: strip.first) - 1

    def floor(self, x: int) -> int:
        return self.floors[self.index(x)]


class Ground:
    """A terrain as one body meets it."""

    def __init__(self, terrain: Terrain, body: Size) -> None:
        self.body, self.cell = body, terrain.cell
        left, right = (x - terrain.corner[0] for x in (terrain.bounds.left, terrain.bounds.right))
        # These are the first and last columns in which the body is inside the level.
        self.first = left + body[0] // 2
        self.last = right - body[0] + body[0] // 2
        self._step = min(max(self.cell[1] // STEPS_TO_A_CELL, 1), body[1])
        self._kinds = terrain.kinds
        self._shape_columns = np.ascontiguousarray(terrain.shapes.transpose(2, 0, 1))
        self._blocks: dict[int, list[ColumnBand]] = {}
        self._ledges: dict[tuple[int, int], Ledge] = {}

    def strip(self, x: int) -> ColumnBand:
        """Return the strip of a column from `first` to `last`."""
        number, within = divmod(x - self.first, BLOCK_COLUMNS)
        if number not in self._blocks:
            self._blocks[number] = self._block(x - within)
        return self._blocks[number][within]

    def beside(self, strip: ColumnBand, direction: int) -> ColumnBand | None:
        x = strip.end(direction) + direction
        return self.strip(x) if self.first <= x <= self.last else None

    def ledge(self, strip: ColumnBand, floor: int) -> Ledge:
        if (strip.first, floor) not in self._ledges:
            leftwards = list(self._walk(strip, floor, -1))
            parts = [*reversed(leftwards), (strip, floor), *self._walk(strip, floor, 1)]
            ledge = Ledge([part for part, _ in parts], [y for _, y in parts])
            self._ledges.update(((part.first, y), ledge) for part, y in parts)
        return self._ledges[strip.first, floor]

    def _walk(
        self, strip: ColumnBand, floor: int, direction: int
    ) -> Iterator[tuple[ColumnBand, int]]:
        while ahead := self.beside(strip, direction):
            for _, y in ahead.gaps(floor - self._step, floor):
                if y <= floor + self._step and strip.is_free(y, floor):
                    break
            else:
                return
            strip, floor = ahead, y
            yield strip, floor

    def _block(self, first: int) -> list[ColumnBand]:
        """Return the strip of each column in the block that starts here."""
        count, (width, height) = min(BLOCK_COLUMNS, self.last + 1 - first), self.body
        solid = self._solid_columns(first - width // 2, count + width - 1)
        covered = 1
        while covered < width:
            more = min(covered, width - covered)
            solid = [a if a is b else a | b for a, b in zip(solid, solid[more:], strict=False)]
            covered += more
        strips: list[ColumnBand] = []
        for rows, alike in groupby(solid):
            x, length = first + len(strips), len(list(alike))
            strips += [ColumnBand(x, x + length - 1, _smeared(rows, height) << 1)] * length
        return strips

    def _solid_columns(self, first: int, count: int) -> list[int]:
        """Return a number for each column of pixels, with a bit set for each solid row."""
        width, columns = self.cell[0], []
        for column in range(first // width, (first + count - 1) // width + 1):
            kinds = self._kinds[:, column]
            shapes = self._shape_columns if (kinds > FULL).any() else self._shape_columns[:1]
            pixels = shapes.take(kinds, axis=1).reshape(len(shapes), -1)
            packed = np.packbits(pixels, axis=1, bitorder="little")
            columns += [int.from_bytes(one, "little") for one in packed] * (width // len(shapes))
        return columns[first % width :][:count]


def _smeared(rows: int, height: int) -> int:
    """Return the bits with each set one lengthened to `height` bits."""
    covered = 1
    while covered < height:
        more = min(covered, height - covered)
        rows, covered = rows | rows << more, covered + more
    return rows
