"""The rectangle of a level that a shot shows: the editor's, or the box around its art."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from scrollrender.film.layers import bounds_choice, shown_layers
from scrollrender.levels.model import Layer, Level, ObjectLayer, TileLayer
from scrollrender.levels.pictures import Quad
from scrollrender.levels.visible_art import is_backdrop, sprite_quads, visible_box
from scrollrender.messages.notices import muted
from scrollrender.pixels.geometry import Rect, round_half_up
from scrollrender.settings.limits import LEVEL_SIDE
from scrollrender.settings.options import Settings

BAND_PX, MOST_BANDS = 1024, 256  # A layer is read in bands, which bounds the memory.


def with_chosen_bounds(level: Level, settings: Settings) -> Level:
    """Return the level with the bounds that the settings ask for. A blank one keeps its own."""
    if bounds_choice(level, settings) == "map":
        return level
    with muted():  # Making the shot gives these notices.
        layers = shown_layers(level, replace(settings, whole=False))  # This keeps their parallax.
    boxes = [box for layer in layers if not is_backdrop(layer) for box in _boxes(layer)]
    if not (boxes := [box for box in boxes if box.width and box.height]):
        return level
    bounds = Rect.union(boxes)
    LEVEL_SIDE.check(max(bounds.width, bounds.height), level.file)
    return replace(level, bounds=bounds)


def _boxes(layer: Layer) -> Iterator[Rect]:
    if isinstance(layer, ObjectLayer):
        return filter(None, map(visible_box, sprite_quads(layer)))
    return _band_boxes(layer)


def _band_boxes(layer: TileLayer) -> Iterator[Rect]:
    """Yield the box around the visible pixels of each band of the layer's tiles."""
    tile_boxes, is_visible = np.zeros((len(layer.tiles), 4), int), np.zeros(len(layer.tiles), bool)
    for number, tile in enumerate(layer.tiles):
        quads = (Quad(picture, (x, y)) for picture, x, y in tile.frames)
        if boxes := list(filter(None, map(visible_box, quads))):
            tile_boxes[number], is_visible[number] = Rect.union(boxes), True
    if not is_visible.any():
        return
    extent = layer.arrangement.extent()
    step = max(BAND_PX, extent.height // MOST_BANDS)
    for top in range(extent.top, extent.bottom + 1, step):
        found = layer.arrangement.within(Rect(extent.left, top, extent.right + 1, top + step))
        x, y, numbers = (column[is_visible[found.tile]] for column in found)
        if len(numbers):
            lefts, tops, rights, bottoms = tile_boxes[numbers].T
            edges = (x + lefts).min(), (y + tops).min(), (x + rights).max(), (y + bottoms).max()
            yield Rect(*map(int, edges)).moved(*map(round_half_up, layer.style.offset))
