"""Laying solid pixels onto a terrain's grid, so that cells which look alike share one shape."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.levels.projections import Projection
from scrollrender.pixels.arrays import Flags, Ints
from scrollrender.pixels.geometry import Point, Rect, Size
from scrollrender.pixels.polygons import filled
from scrollrender.wayfinding.model import EMPTY, FULL, Terrain


class Patch(NamedTuple):
    """Solid pixels, with their top-left corner at x, y from an anchor."""

    solid: Flags
    x: int = 0
    y: int = 0
    opens: bool = False  # It takes these pixels away from what was laid before.


class TerrainBuilder:
    """A grid that starts empty. One of its cells starts at `origin`."""

    def __init__(self, bounds: Rect, cell: Size, origin: tuple[int, int]) -> None:
        self.bounds, self.cell = bounds, cell
        width, height = cell
        left = bounds.left - (bounds.left - origin[0]) % width
        top = bounds.top - (bounds.top - origin[1]) % height
        rows, columns = -((top - bounds.bottom) // height), -((left - bounds.right) // width)
        self.area = Rect.at(left, top, columns * width, rows * height)
        self._kinds = np.zeros((rows, columns), np.int32)
        self._shapes: list[Flags] = [np.full((height, width), flag) for flag in (False, True)]
        self._numbers = {shape.tobytes(): kind for kind, shape in enumerate(self._shapes)}

    def terrain(self, projection: Projection | None = None) -> Terrain:
        is_used = np.bincount(self._kinds.ravel(), minlength=len(self._shapes)) > 0
        is_used[[EMPTY, FULL]] = True
        kinds = (np.cumsum(is_used, dtype=np.int32) - 1)[self._kinds]
        shapes = np.array(self._shapes)[is_used]
        return Terrain(self.bounds, self.area.corner, self.cell, kinds, shapes, projection)

    def lay(self, patch: Patch, x: Ints, y: Ints) -> None:
        """Add a patch once for each anchor."""
        width, height = self.cell
        columns, inset_x = np.divmod(x + patch.x - self.area.left, width)
        rows, inset_y = np.divmod(y + patch.y - self.area.top, height)
        for inset, chosen in groups_of(inset_y * width + inset_x):
            pieces = cut_into_cells(patch.solid, self.cell, inset % width, inset // width)
            for down, across in np.argwhere(pieces.any(axis=(2, 3))):
                cells = rows[chosen] + down, columns[chosen] + across
                self._join(pieces[down, across], patch.opens, *cells)

    def lay_outline(self, outline: Sequence[Point]) -> None:
        """Add a polygon. It is filled one row of cells at a time, as it may be huge."""
        box, (width, height) = Rect.around(outline).within(self.area), self.cell
        if box.width <= 0 or box.height <= 0:
            return
        first, inset = divmod(box.left - self.area.left, width)
        for top in range(box.top - (box.top - self.area.top) % height, box.bottom, height):
            band = filled(outline, Rect(box.left, top, box.right, top + height))
            pieces, row = cut_into_cells(band, self.cell, inset)[0], (top - self.area.top) // height
            kinds = self._kinds[row, first : first + len(pieces)]
            kinds[pieces.all(axis=(1, 2))] = FULL
            for column in np.flatnonzero(pieces.any(axis=(1, 2)) & (kinds != FULL)):
                kinds[column] = self._kind_of(self._shapes[kinds[column]] | pieces[column])

    def _join(self, piece: Flags, opens: bool, rows: Ints, columns: Ints) -> None:
        row_count, column_count = self._kinds.shape
        inside = (rows >= 0) & (rows < row_count) & (columns >= 0) & (columns < column_count)
        rows, columns = rows[inside], columns[inside]
        for kind, chosen in groups_of(self._kinds[rows, columns].astype(np.int64)):
            shape = self._shapes[kind] & ~piece if opens else self._shapes[kind] | piece
            self._kinds[rows[chosen], columns[chosen]] = self._kind_of(shape)

    def _kind_of(self, shape: Flags) -> int:
        kind = self._numbers.setdefault(shape.tobytes(), len(self._shapes))
        if kind == len(self._shapes):
            self._shapes.append(shape)
        return kind


def groups_of(keys: Ints) -> Iterator[tuple[int, Ints]]:
    """Yield each key, with the positions at which it occurs."""
    order = np.argsort(keys, kind="stable")
    for group in np.split(order, np.flatnonzero(np.diff(keys[order])) + 1):
        if len(group):
            yield int(keys[group[0]]), group


def cut_into_cells(pixels: Flags, cell: Size, left: int = 0, top: int = 0) -> Flags:
    """Return rows and columns of cells. The pixels start `left` and `top` into the first."""
    (width, height), bottom, right = cell, top + pixels.shape[0], left + pixels.shape[1]
    padded = np.zeros((bottom + -bottom % height, right + -right % width), bool)
    padded[top:bottom, left:right] = pixels
    return padded.reshape(len(padded) // height, height, -1, width).swapaxes(1, 2)
