"""Where a layer's visible pixels lie."""

from collections.abc import Iterator

import numpy as np

from scrollrender.levels.arrangements import Tiling
from scrollrender.levels.model import Layer, ObjectLayer, Parallax
from scrollrender.levels.pictures import Quad
from scrollrender.pixels.geometry import Rect, round_half_up


def is_backdrop(layer: Layer) -> bool:
    """Say whether a layer has no edges of its own: it drifts, repeats, fills or is unseen."""
    if layer.style.parallax != Parallax() or layer.style.tint.opacity == 0:
        return True
    if isinstance(layer, ObjectLayer):
        return False
    repeats = isinstance(layer.arrangement, Tiling) and layer.arrangement.repeats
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
