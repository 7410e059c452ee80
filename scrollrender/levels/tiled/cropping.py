"""Notices about art that lies beyond a map's grid, and so is cropped."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scrollrender.levels.arrangements import Tiling, reach_of
from scrollrender.levels.model import Layer, Level, ObjectLayer, Parallax, TileLayer
from scrollrender.levels.nodes import LARGEST
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.geometry import Rect, round_half_up


def with_cropping_notices(level: Level) -> Level:
    """Add a notice to each layer with cropped art, so that a hidden layer gives none."""
    layers = []
    for layer in level.layers:
        notices = layer.notices
        if pixels := _overhang(layer, level.bounds):
            notices += (
                f"{level.file}: art in layer {layer.style.name!r} reaches {pixels:,} px beyond "
                "the map's grid, and is cropped. To show it, enlarge the map in Tiled.",
            )
        layers.append(replace(layer, notices=notices))
    return replace(level, layers=layers)


def _overhang(layer: Layer, bounds: Rect) -> int:
    """Return how far visible pixels reach past `bounds`.

    A backdrop that drifts or repeats is meant to be cut off, and gives 0.
    """
    if layer.style.parallax != Parallax() or layer.style.tint.opacity == 0:
        return 0
    if isinstance(layer, ObjectLayer):
        quads = (
            quad.moved(*layer.style.offset)
            for sprite in layer.sprites()
            if sprite.opacity
            for quad in sprite.frames
        )
    elif not layer.tiles or (isinstance(layer.arrangement, Tiling) and layer.arrangement.repeats):
        return 0
    else:
        dx, dy = map(round_half_up, layer.style.offset)
        quads = (quad.moved(dx, dy) for quad in _outermost(layer, bounds.moved(-dx, -dy)))
    outside = (quad for quad in quads if _beyond(Rect.around(quad.corners()), bounds))
    return max((_beyond(box, bounds) for box in map(_visible_box, outside) if box), default=0)


def _beyond(box: Rect, bounds: Rect) -> int:
    before = max(bounds.left - box.left, bounds.top - box.top)
    return max(before, box.right - bounds.right, box.bottom - bounds.bottom, 0)


def _outermost(layer: TileLayer, bounds: Rect) -> Iterator[Quad]:
    """Yield the farthest use of each tile near each edge, without looking at the middle."""
    reach, everywhere = reach_of(layer.tiles), Rect(-LARGEST, -LARGEST, LARGEST, LARGEST)
    for strip, across, down in (
        (everywhere._replace(right=bounds.left - reach.left), -1, 0),
        (everywhere._replace(bottom=bounds.top - reach.top), 0, -1),
        (everywhere._replace(left=bounds.right - reach.right), 1, 0),
        (everywhere._replace(top=bounds.bottom - reach.bottom), 0, 1),
    ):
        x, y, tile = layer.arrangement.within(strip)
        farthest_first = np.argsort(-(x * across + y * down))
        for n in farthest_first[np.unique(tile[farthest_first], return_index=True)[1]]:
            for stamp in layer.tiles[tile[n]].frames:
                yield Quad(stamp.picture, (int(x[n]) + stamp.x, int(y[n]) + stamp.y))


def _visible_box(quad: Quad) -> Rect | None:
    visible = quad.picture.colours() >> 24 != 0
    if not len(rows := np.flatnonzero(visible.any(axis=1))):
        return None
    # However the quad is turned, its extremes are corners of a row's first or last visible pixel.
    starts = visible.argmax(axis=1)[rows]
    ends = quad.picture.width - visible[:, ::-1].argmax(axis=1)[rows]
    u, v = np.concatenate([starts, ends] * 2), np.concatenate([rows, rows, rows + 1, rows + 1])
    x, y = (quad.origin[axis] + u * quad.across[axis] + v * quad.down[axis] for axis in (0, 1))
    return Rect(*map(round_half_up, (x.min(), y.min(), x.max(), y.max())))
