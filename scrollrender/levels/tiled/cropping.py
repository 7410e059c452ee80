"""Notices about art that lies beyond a map's grid, and so is cropped."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scrollrender.levels.arrangements import reach_of
from scrollrender.levels.model import Layer, Level, ObjectLayer, TileLayer
from scrollrender.levels.nodes import LARGEST
from scrollrender.levels.pictures import Quad
from scrollrender.levels.visible_art import is_backdrop, sprite_quads, visible_box
from scrollrender.pixels.geometry import Rect, round_half_up


def with_cropping_notices(level: Level) -> Level:
    """Add a notice to each layer with cropped art, so that a hidden layer gives none."""
    layers = []
    for layer in level.layers:
        notices: tuple[str, ...] = ()
        if pixels := _overhang(layer, level.bounds):
            notices = (
                f"{level.file}: art in layer {layer.style.name!r} reaches {pixels:,} px beyond "
                "the map's grid, and is cropped. To show it, use --bounds art.",
            )
        layers.append(replace(layer, cropping_notices=notices))
    return replace(level, layers=layers)


def _overhang(layer: Layer, bounds: Rect) -> int:
    """Return how far visible pixels reach past `bounds`.

    A backdrop that drifts or repeats is meant to be cut off, and gives 0.
    """
    if is_backdrop(layer):
        return 0
    if isinstance(layer, ObjectLayer):
        quads = sprite_quads(layer)
    else:
        dx, dy = map(round_half_up, layer.style.offset)
        quads = (quad.moved(dx, dy) for quad in _outermost(layer, bounds.moved(-dx, -dy)))
    farthest = 0
    for quad in quads:
        # The whole quad reaches at least as far as its pixels, which cost more to look at.
        if _beyond(Rect.around(quad.corners()), bounds) > farthest and (box := visible_box(quad)):
            farthest = max(farthest, _beyond(box, bounds))
    return farthest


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
        if not len(tile):
            continue
        farthest_first = np.argsort(-(x * across + y * down))
        for n in farthest_first[np.unique(tile[farthest_first], return_index=True)[1]]:
            for stamp in layer.tiles[tile[n]].frames:
                yield Quad(stamp.picture, (int(x[n]) + stamp.x, int(y[n]) + stamp.y))
