"""Backdrops that were made for the game's screen, in pictures that show more than it does."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from scrollrender.levels.arrangements import Tiling, anchors_reaching, reach_of
from scrollrender.levels.model import Layer, Level, ObjectLayer, Sprite
from scrollrender.levels.pictures import Quad
from scrollrender.levels.visible_art import sprite_quads
from scrollrender.pixels.arrays import Floats
from scrollrender.pixels.geometry import Rect, Size

FAR = 0.5  # A layer that is slower than this belongs more to the screen than to the level.
MOST_COPIES = 4096


def with_spread_backdrops(level: Level) -> Level:
    """Give each far layer a twin for whole pictures, enlarged so that it covers the level."""
    if not level.viewport:
        return level
    layers = list(level.layers)
    for number, layer in enumerate(layers):
        if twin := _spread(layer, level.bounds, level.viewport):
            layers[number] = replace(layer, unscaled=twin)
    return replace(level, layers=layers)


def backdrop_height(layers: Sequence[Layer]) -> float | None:
    """Return how far down the screen the far layers reach, if there are any and they all end."""
    bottoms: list[float] = []
    for layer in (one for one in layers if one.style.parallax.factor[1] < FAR):
        if isinstance(layer, ObjectLayer):
            bottoms += [y for quad in sprite_quads(layer) for _, y in quad.corners()]
        elif isinstance(layer.arrangement, Tiling):
            if layer.arrangement.step_y:
                return None
            bottoms.append(reach_of(layer.tiles).bottom)
    return max(bottoms, default=None)


def _spread(layer: Layer, bounds: Rect, viewport: Size) -> ObjectLayer | None:
    """Return the enlarged layer. Sprites are scaled as they are drawn, so it takes no memory."""
    if isinstance(layer, ObjectLayer):
        tiling = Tiling()
    elif isinstance(layer.arrangement, Tiling):
        tiling = layer.arrangement
    else:
        return None
    factor = np.array(layer.style.parallax.factor)
    has_edges = np.array([tiling.step_x, tiling.step_y]) == 0
    if not (has_edges & (factor >= 0) & (factor < FAR)).any():
        return None
    size = np.array([bounds.width, bounds.height])
    seen = np.minimum(viewport, size) + abs(factor) * np.maximum(size - viewport, 0)
    scale = float((size / seen)[has_edges].max())
    # The middle of what is seen goes to the middle of the level. A repeat starts at its corner.
    spare = np.where(has_edges, (size - seen * scale) / 2, 0)
    shift = np.round(bounds.corner + spare - factor * bounds.corner * scale)

    if isinstance(layer, ObjectLayer):
        sprites = list(layer.sprites())
    else:
        area = Rect.around([tuple((one - shift) / scale) for one in (bounds[:2], bounds[2:])])
        xs, ys, _ = tiling.within(anchors_reaching(area, reach_of(layer.tiles)))
        if len(xs) > MOST_COPIES:
            return None
        (tile,) = layer.tiles
        quads = [Quad(picture, (x, y)) for picture, x, y in tile.frames]
        sprites = [
            Sprite(y, tuple(one.moved(x, y) for one in quads), tile.durations_ms)
            for x, y in zip(xs.tolist(), ys.tolist(), strict=True)
        ]
    return ObjectLayer(
        layer.style,
        [
            replace(one, frames=tuple(_enlarged(quad, scale, shift) for quad in one.frames))
            for one in sprites
        ],
    )


def _enlarged(quad: Quad, scale: float, shift: Floats) -> Quad:
    origin, across, down = (
        (x * scale, y * scale) for x, y in (quad.origin, quad.across, quad.down)
    )
    return Quad(quad.picture, origin, across, down).moved(*shift.tolist())
