"""Where a layer's visible pixels lie."""

from collections.abc import Iterable, Iterator

import numpy as np

from scrollrender.levels.arrangements import Repeated, Tiling
from scrollrender.levels.model import Layer, ObjectLayer, Parallax, TileLayer
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.geometry import Rect, round_half_up

BAND_PX, MOST_BANDS = 1024, 256  # A layer is read in bands, which bounds the memory.


def art_box(layers: Iterable[Layer]) -> Rect | None:
    """Return the box around the visible pixels of the layers that have edges of their own."""
    boxes = [box for layer in layers if not is_backdrop(layer) for box in _boxes(layer)]
    boxes = [box for box in boxes if box.width and box.height]
    return Rect.union(boxes) if boxes else None


def is_backdrop(layer: Layer) -> bool:
    """Say whether a layer has no edges of its own: it drifts, repeats, fills or is unseen."""
    if layer.style.parallax != Parallax() or layer.style.tint.opacity == 0:
        return True
    if isinstance(layer, ObjectLayer):
        return False
    repeats = isinstance(layer.arrangement, Tiling | Repeated) and layer.arrangement.repeats
    return repeats or layer.kind == "background" or not layer.tiles


def sprite_quads(layer: ObjectLayer) -> Iterator[Quad]:
    """Yield every frame of every visible sprite, at its position in the level."""
    sprites = (sprite for sprite in layer.sprites() if sprite.opacity)
    return (quad.moved(*layer.style.offset) for sprite in sprites for quad in sprite.frames)


def visible_box(quad: Quad) -> Rect | None:
    visible = quad.picture.colours() >> 24 != 0
    if not len(rows := np.flatnonzero(visible.any(axis=1))):
        return None
    # However the quad is turned, its extremes are corners of a row's first or last visible pixel.
    starts = visible.argmax(axis=1)[rows]
    ends = quad.picture.width - visible[:, ::-1].argmax(axis=1)[rows]
    u, v = np.concatenate([starts, ends] * 2), np.concatenate([rows, rows, rows + 1, rows + 1])
    x, y = (quad.origin[axis] + u * quad.across[axis] + v * quad.down[axis] for axis in (0, 1))
    return Rect(*map(round_half_up, (x.min(), y.min(), x.max(), y.max())))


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
