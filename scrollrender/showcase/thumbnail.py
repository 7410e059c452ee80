"""A small picture of some layers, each of whose cells is the mean of what it covers."""

import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from scrollrender.levels.model import Layer, ObjectLayer, TileLayer
from scrollrender.levels.pictures import Picture, Quad
from scrollrender.pixels.arrays import Floats, Ints
from scrollrender.pixels.geometry import Point, Rect
from scrollrender.pixels.rgba import channels

SAMPLES_A_SIDE = 4  # The samples along each side of a cell.
MOST_SAMPLES = 2**20  # The most samples of one picture, or of one batch of its copies.
MOST_SPRITES = 5000  # The most sprites that are drawn from one layer.


class Lattice(NamedTuple):
    """Cells laid over a layer's pixels."""

    corner: Point
    cell: Point
    columns: int
    rows: int

    @classmethod
    def over(cls, area: Rect, cell: Point) -> "Lattice":
        columns, rows = math.ceil(area.width / cell[0]), math.ceil(area.height / cell[1])
        return cls(area.corner, cell, max(columns, 1), max(rows, 1))

    @property
    def area(self) -> Rect:
        (x, y), (width, height) = self.corner, self.cell
        return Rect.around([(x, y), (x + width * self.columns, y + height * self.rows)])


class _Copies(NamedTuple):
    """One picture, drawn at whole numbers of cells from where its quad is."""

    quad: Quad
    columns: Ints
    rows: Ints
    opacity: float = 1.0


def thumbnail(layers: Sequence[Layer], lattice: Lattice) -> Floats:
    """Draw the layers with one pixel for each cell, as premultiplied RGBA from 0 to 1."""
    picture = np.zeros((lattice.rows, lattice.columns, 4), np.float32)
    for layer in layers:
        window = Rect(0, 0, lattice.columns, lattice.rows)
        if isinstance(layer, ObjectLayer):
            # A level may have a layer for each sprite, so only the cells under them are mixed.
            copies: Iterable[_Copies] = list(_sprites(layer, lattice))
            boxes = [_cells_under(one.quad, lattice.cell) for one in copies]
            if not boxes or not Rect.union(boxes).overlaps(window):
                continue
            window = Rect.union(boxes).within(window)
        else:
            copies = _tiles(layer, lattice)
        under = picture[window.top : window.bottom, window.left : window.right]
        own = np.zeros_like(under)
        for one in copies:
            moved = one._replace(columns=one.columns - window.left, rows=one.rows - window.top)
            _add(own, moved, lattice.cell)
        own /= np.maximum(own[..., 3:], 1)  # Pictures that overlap are averaged.
        red, green, blue, opacity = layer.style.tint
        own *= np.array([red, green, blue, 1], np.float32) * opacity
        under[:] = own + under * (1 - own[..., 3:])
    return picture


def _sprites(layer: ObjectLayer, lattice: Lattice) -> Iterator[_Copies]:
    area, here = lattice.area, np.zeros(1, np.int64)
    shown = [
        (quad, sprite.opacity)
        for sprite in layer.sprites()
        for quad in (frame.moved(*layer.style.offset) for frame in sprite.frames[:1])
        if Rect.around(quad.corners()).overlaps(area)
    ]
    for quad, opacity in shown[:: len(shown) // MOST_SPRITES + 1]:
        yield _Copies(quad.moved(-area.left, -area.top), here, here, opacity)


def _tiles(layer: TileLayer, lattice: Lattice) -> Iterator[_Copies]:
    """Yield the layer's tiles. Copies that lie alike in their cells are sampled only once."""
    if not (stamps := [tile.frames[0] for tile in layer.tiles]):
        return
    overhang = Rect.union(Rect.at(x, y, one.width, one.height) for one, x, y in stamps)
    dx, dy = map(round, layer.style.offset)
    left, top, right, bottom = lattice.area.moved(-dx, -dy)
    found = layer.arrangement.within(
        Rect(
            left - overhang.right,
            top - overhang.bottom,
            right - overhang.left,
            bottom - overhang.top,
        )
    )
    step_x, step_y = (side / SAMPLES_A_SIDE for side in lattice.cell)
    columns, phase_x = np.divmod(((found.x - left) // step_x).astype(np.int64), SAMPLES_A_SIDE)
    rows, phase_y = np.divmod(((found.y - top) // step_y).astype(np.int64), SAMPLES_A_SIDE)
    kinds = (found.tile * SAMPLES_A_SIDE + phase_x) * SAMPLES_A_SIDE + phase_y
    order = np.argsort(kinds, kind="stable")
    for alike in np.split(order, np.flatnonzero(np.diff(kinds[order])) + 1):
        for first in alike[:1]:
            picture, x, y = stamps[found.tile[first]]
            quad = Quad(picture, (x + phase_x[first] * step_x, y + phase_y[first] * step_y))
            yield _Copies(quad, columns[alike], rows[alike])


def _cells_under(quad: Quad, cell: Point) -> Rect:
    return Rect.around((x / cell[0], y / cell[1]) for x, y in quad.corners())


def _add(total: Floats, copies: _Copies, cell: Point) -> None:
    height, width, _ = total.shape
    box = _cells_under(copies.quad, cell)
    box = Rect(  # Only what some copy brings into the thumbnail.
        max(box.left, -int(copies.columns.max())),
        max(box.top, -int(copies.rows.max())),
        min(box.right, width - int(copies.columns.min())),
        min(box.bottom, height - int(copies.rows.min())),
    )
    if min(box.width, box.height) <= 0:
        return
    patch = (_patch(copies.quad, box, cell) * copies.opacity).reshape(-1, 4)
    down, across = np.divmod(np.arange(len(patch)), box.width)
    batch = max(MOST_SAMPLES // len(patch), 1)
    for first in range(0, len(copies.rows), batch):
        rows = copies.rows[first : first + batch, np.newaxis] + box.top + down
        columns = copies.columns[first : first + batch, np.newaxis] + box.left + across
        inside = (rows >= 0) & (rows < height) & (columns >= 0) & (columns < width)
        np.add.at(total, (rows[inside], columns[inside]), patch[np.nonzero(inside)[1]])


def _patch(quad: Quad, box: Rect, cell: Point) -> Floats:
    """Return the quad's mean colour in each cell of the box."""
    each = max(min(SAMPLES_A_SIDE, math.isqrt(MOST_SAMPLES // (box.width * box.height))), 1)
    x = (np.arange(box.left * each, box.right * each) + 0.5) * cell[0] / each - quad.origin[0]
    y = (np.arange(box.top * each, box.bottom * each) + 0.5) * cell[1] / each - quad.origin[1]
    (ax, ay), (dx, dy), picture = quad.across, quad.down, quad.picture
    if not (area := ax * dy - ay * dx) or not picture.pixels.size:
        return np.zeros((box.height, box.width, 4), np.float32)
    u, v = (x * dy - y[:, np.newaxis] * dx) / area, (y[:, np.newaxis] * ax - x * ay) / area
    inside = (u >= 0) & (u < picture.width) & (v >= 0) & (v < picture.height)
    pixels = picture.pixels[(v * inside).astype(np.int64), (u * inside).astype(np.int64)]
    rgba = channels(Picture(pixels, picture.palette).colours() * inside) / np.float32(255)
    rgba[..., :3] *= rgba[..., 3:]
    means: Floats = rgba.reshape(box.height, each, box.width, each, 4).mean(axis=(1, 3))
    return means
