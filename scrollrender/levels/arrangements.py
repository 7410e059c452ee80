"""The ways that a layer's tiles can be laid out: on a grid, one by one, or repeating."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from scrollrender.levels.model import AnchoredTiles, Arrangement, Style, Tile, TileLayer
from scrollrender.levels.pictures import Picture, Stamp
from scrollrender.levels.projections import Orthogonal, Projection
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Rect

# Small pictures are joined up to this size before they repeat, and flat colour is cut down to it.
PATCH_PX = 128

CELLS_AT_ONCE = 2**20  # This bounds the memory that a pass over a whole grid takes.


@dataclass(frozen=True)
class Grid:
    """A grid of codes: tile n is drawn for `codes[n]`, and any other code is an empty cell."""

    cells: NDArray[Any]
    codes: NDArray[Any]  # Ascending.
    projection: Projection
    first_column: int = 0
    first_row: int = 0

    def within(self, area: Rect) -> AnchoredTiles:
        extent = Rect.at(self.first_column, self.first_row, *self.cells.shape[::-1])
        columns, rows = self.projection.cells_within(area, extent)
        return self._anchored(columns, rows)

    def extent(self) -> Rect:
        # Staggered maps shift every other line, so two lines are tried at each edge.
        rows, columns = (
            np.clip([0, 1, side - 2, side - 1], 0, side - 1) for side in self.cells.shape
        )
        x, y = self.projection.anchors(
            np.tile(columns, 4) + self.first_column, np.repeat(rows, 4) + self.first_row
        )
        return _box_of(x, y)

    def landmarks(self, most: int) -> AnchoredTiles:
        cells, width = self.cells.reshape(-1), self.cells.shape[1]

        def changes(start: int) -> Ints:
            run = cells[start : start + CELLS_AT_ONCE + 1]
            return np.flatnonzero(run[1:] != run[:-1])

        starts = range(0, len(cells), CELLS_AT_ONCE)
        step = 2 * sum(len(changes(start)) for start in starts) // most + 1
        # Both sides of each change are taken, as one of them may be an empty cell.
        before = np.concatenate([changes(start)[::step] + start for start in starts])
        rows, columns = np.divmod(np.union1d(before, before + 1)[:most], width)
        return self._anchored(columns + self.first_column, rows + self.first_row)

    def _anchored(self, columns: Ints, rows: Ints) -> AnchoredTiles:
        found = self.cells[rows - self.first_row, columns - self.first_column]
        tiles = np.searchsorted(self.codes, found)
        used = self.codes.take(tiles, mode="clip") == found
        return AnchoredTiles(*self.projection.anchors(columns[used], rows[used]), tiles[used])


class Scatter:
    """Tiles at any position, drawn in the order given."""

    def __init__(self, x: Ints, y: Ints, tile: Ints) -> None:
        self._anchored = AnchoredTiles(x, y, tile)
        self._by_y = np.argsort(y, kind="stable")
        self._sorted_y = y[self._by_y]

    def within(self, area: Rect) -> AnchoredTiles:
        first, end = np.searchsorted(self._sorted_y, (area.top, area.bottom))
        chosen = np.sort(self._by_y[first:end])
        return AnchoredTiles(*(column[chosen] for column in self._anchored))

    def extent(self) -> Rect:
        return _box_of(self._anchored.x, self._anchored.y)

    def landmarks(self, most: int) -> AnchoredTiles:
        step = len(self._by_y) // most + 1
        return AnchoredTiles(*(column[::step] for column in self._anchored))


@dataclass(frozen=True)
class Tiling:
    """One tile at the origin, which repeats along each axis whose step is not zero."""

    step_x: int = 0
    step_y: int = 0

    def within(self, area: Rect) -> AnchoredTiles:
        xs, ys = (
            np.arange(low // step * step, high, step) if step else np.zeros(1, np.int64)
            for low, high, step in (
                (area.left, area.right, self.step_x),
                (area.top, area.bottom, self.step_y),
            )
        )
        x, y = np.tile(xs, len(ys)), np.repeat(ys, len(xs))
        return AnchoredTiles(x, y, np.zeros_like(x))

    def extent(self) -> Rect:
        return Rect(0, 0, 0, 0)

    def landmarks(self, most: int) -> AnchoredTiles:
        return AnchoredTiles(*np.zeros((3, 0 if self.repeats else min(most, 1)), np.int64))

    @property
    def repeats(self) -> bool:
        return bool(self.step_x or self.step_y)


@dataclass(frozen=True)
class Repeated:
    """Another arrangement, which repeats along each axis whose step is not zero."""

    once: Arrangement
    step_x: int
    step_y: int

    repeats = True

    def within(self, area: Rect) -> AnchoredTiles:
        left, top, right, bottom = self.once.extent()
        reach = Rect(left, top, right + 1, bottom + 1)
        xs, ys, _ = Tiling(self.step_x, self.step_y).within(anchors_reaching(area, reach))
        x, y, tile = self.once.within(reach)
        x, y = np.add.outer(xs, x).ravel(), np.add.outer(ys, y).ravel()
        return AnchoredTiles(x, y, np.tile(tile, len(xs)))

    def extent(self) -> Rect:
        return self.once.extent()

    def landmarks(self, most: int) -> AnchoredTiles:
        return self.once.landmarks(most)


def _box_of(x: Ints, y: Ints) -> Rect:
    return (
        Rect(int(x.min()), int(y.min()), int(x.max()), int(y.max())) if len(x) else Rect(0, 0, 0, 0)
    )


def reach_of(tiles: Sequence[Tile]) -> Rect:
    """Return the box around every frame of every tile, relative to the anchor."""
    stamps = (stamp for tile in tiles for stamp in tile.frames)
    return Rect.union(Rect.at(x, y, picture.width, picture.height) for picture, x, y in stamps)


def anchors_reaching(area: Rect, reach: Rect) -> Rect:
    """Return where tiles that cover `reach` around their anchors can show in `area`."""
    left, top, right, bottom = reach
    return Rect(area.left - right, area.top - bottom, area.right - left, area.bottom - top)


def image_layer(
    style: Style, picture: Picture, repeat_x: bool = False, repeat_y: bool = False
) -> TileLayer:
    copies = [
        -(-PATCH_PX // side) if repeats else 1
        for side, repeats in ((picture.height, repeat_y), (picture.width, repeat_x))
    ]
    if copies != [1, 1]:
        picture = picture.with_pixels(np.tile(picture.pixels, copies))
    steps = Tiling(picture.width if repeat_x else 0, picture.height if repeat_y else 0)
    return TileLayer(style, [Tile((Stamp(picture),))], steps, "image")


def flat_layer(style: Style, colour: int, area: Rect) -> TileLayer:
    """Return a layer that fills `area` with one colour."""
    columns, rows = -(-area.width // PATCH_PX), -(-area.height // PATCH_PX)
    cells = np.zeros((rows, columns), np.uint8)
    cells[:, -1] += 1
    cells[-1] += 2
    tiles = [
        Tile((Stamp(Picture.solid(colour, width, height), area.left, area.top - PATCH_PX),))
        for height in (PATCH_PX, area.height - (rows - 1) * PATCH_PX)
        for width in (PATCH_PX, area.width - (columns - 1) * PATCH_PX)
    ]
    grid = Grid(cells, np.arange(4), Orthogonal(PATCH_PX, PATCH_PX))
    return TileLayer(style, tiles, grid, "background")
