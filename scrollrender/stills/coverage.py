"""Finding the parts of a level that a layer draws in, so that the empty ones can be skipped."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from scrollrender.levels.arrangements import Tiling, reach_of
from scrollrender.levels.model import Layer, Sprite, TileLayer
from scrollrender.pixels.arrays import Ints
from scrollrender.pixels.geometry import Rect

BAND_PX = 1024  # A layer's tiles are fetched in bands of this height, to bound the memory.

Window = tuple[int, int]  # A column and a row, counted from the level's top-left corner.


def drawn_windows(layer: Layer, bounds: Rect, side: int) -> set[Window]:
    """Return the square windows that a layer may draw in, with parallax off."""
    x, y = np.floor(layer.style.offset).astype(int).tolist()
    area = bounds.moved(-x, -y)
    last = (np.array([bounds.width, bounds.height]) - 1) // side
    counts = tuple(last + 1) * 2
    windows: set[Window] = set()
    for boxes in _boxes(layer, area):
        # A box's far edge counts as inside it, since the offset may have been rounded up.
        near, far = ((part - area.corner) // side for part in (boxes[:, :2], boxes[:, 2:]))
        inside = ((far >= 0) & (near <= last)).all(axis=1)
        spans = np.hstack([near.clip(0, last), far.clip(0, last)])[inside]
        distinct = np.unique(np.ravel_multi_index(tuple(spans.T), counts))
        for left, top, right, bottom in np.transpose(np.unravel_index(distinct, counts)).tolist():
            windows.update(product(range(left, right + 1), range(top, bottom + 1)))
    return windows


def _boxes(layer: Layer, area: Rect) -> Iterator[Ints]:
    """Yield boxes around the layer's art, as rows of left, top, right and bottom."""
    if not isinstance(layer, TileLayer):
        outlines = (
            [corner for quad in one.frames for corner in quad.corners()]
            if isinstance(one, Sprite)
            else one.outline
            for one in layer.objects
        )
        yield np.array([Rect.around(one) for one in outlines if one], np.int64).reshape(-1, 4)
    elif layer.tiles and isinstance(layer.arrangement, Tiling):
        box = reach_of(layer.tiles)
        if layer.arrangement.step_x:
            box = box._replace(left=area.left, right=area.right)
        if layer.arrangement.step_y:
            box = box._replace(top=area.top, bottom=area.bottom)
        yield np.array([box])
    elif layer.tiles:
        reaches = np.array([reach_of([tile]) for tile in layer.tiles])
        left, top, right, bottom = layer.arrangement.extent()
        for band in range(top, bottom + 1, BAND_PX):
            x, y, tile = layer.arrangement.within(Rect(left, band, right + 1, band + BAND_PX))
            yield reaches[tile] + np.column_stack([x, y, x, y])
