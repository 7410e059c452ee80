"""Turning solid layers into a terrain, and testing bodies against it."""

from collections.abc import Sequence

import numpy as np

from scrollrender.levels.arrangements import anchors_reaching, reach_of
from scrollrender.levels.model import Layer, Level, TileLayer
from scrollrender.pixels.arrays import Flags, Floats
from scrollrender.pixels.geometry import Size, round_half_up
from scrollrender.wayfinding.laying import TerrainBuilder, groups_of
from scrollrender.wayfinding.model import EMPTY, Terrain
from scrollrender.wayfinding.tile_shapes import (
    drawn_pixels,
    is_pickup,
    solid_from_above,
    solid_from_side,
)


def terrain_of(level: Level, solid: Sequence[Layer], *, from_side: bool) -> Terrain:
    builder = TerrainBuilder(level.bounds, level.tile_size, (0, 0))
    judge = solid_from_side if from_side else solid_from_above
    for layer in solid:
        if isinstance(layer, TileLayer) and layer.tiles:
            dx, dy = map(round_half_up, layer.style.offset)
            area = anchors_reaching(level.bounds.moved(-dx, -dy), reach_of(layer.tiles))
            x, y, numbers = layer.arrangement.within(area)
            for number, chosen in groups_of(numbers):
                if not is_pickup(tile := layer.tiles[number], level.tile_size[0]):
                    picture, left, top = tile.frames[0]
                    pixels = judge(drawn_pixels(picture))
                    builder.lay(pixels, x[chosen] + dx + left, y[chosen] + dy + top)
    return builder.terrain()


def collides(terrain: Terrain, body: Size, positions: Floats) -> Flags:
    """For each row of x, y, say whether the body there covers a solid pixel."""
    (width, height), (rows, columns) = terrain.cell, terrain.kinds.shape
    feet = np.floor(np.reshape(positions, (-1, 2)) + 0.5).astype(np.int64) - terrain.corner
    left, top = feet[:, 0] - body[0] // 2, feet[:, 1] - body[1]
    sums = terrain.sums
    hits = np.zeros(len(feet), bool)
    for down in range((body[1] + height - 2) // height + 1):
        row = top // height + down
        y0, y1 = (np.clip(edge - row * height, 0, height) for edge in (top, top + body[1]))
        for across in range((body[0] + width - 2) // width + 1):
            column = left // width + across
            x0, x1 = (np.clip(edge - column * width, 0, width) for edge in (left, left + body[0]))
            inside = (row >= 0) & (row < rows) & (column >= 0) & (column < columns)
            kind = np.where(inside, terrain.kinds[row * inside, column * inside], EMPTY)
            hits |= (
                sums[kind, y1, x1] + sums[kind, y0, x0] > sums[kind, y0, x1] + sums[kind, y1, x0]
            )
    return hits
